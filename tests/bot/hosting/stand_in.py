"""As much of Discord as checking a token and signing in take, on a loopback port."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from aiohttp import web

TOKEN = "NDI0Mg.made-up.for_these_tests"
APPLICATION_ID = 4242
_USER = {"id": str(APPLICATION_ID), "username": "Mesa", "discriminator": "0", "avatar": None}
_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11


def _json(body: object, status: int = 200) -> web.Response:
    # discord.py takes an answer for JSON only if its type names no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class StandIn:
    def __init__(self) -> None:
        self.api_url = self.gateway_url = ""
        self.application = {
            "id": str(APPLICATION_ID),
            "name": "Mesa",
            "description": "",
            "icon": None,
            "owner": _USER,
            "verify_key": "",
            "bot_public": True,
            "bot_require_code_grant": False,
        }
        # Given as the next answers, whatever is asked.
        self.instead: list[web.Response] = []
        self.commands: list[dict] = []

    async def _api(self, request: web.Request) -> web.Response:
        if self.instead:
            return self.instead.pop(0)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, status=401)
        if request.method == "PUT":
            self.commands = await request.json()
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        answers = {
            "users/@me": _USER,
            "oauth2/applications/@me": self.application,
            "gateway/bot": {"url": self.gateway_url, "shards": 1, "session_start_limit": limit},
            f"applications/{APPLICATION_ID}/commands": [],
        }
        return _json(answers[request.match_info["route"]])

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            frame = message.json()
            if frame["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif frame["op"] == _IDENTIFY:
                session = {"session_id": "1", "resume_gateway_url": self.gateway_url, "shard": [0, 1]}
                ready = {**session, "user": _USER, "guilds": []}
                await socket.send_json({"op": _DISPATCH, "t": "READY", "s": 1, "d": ready})
        return socket

    @contextmanager
    def serving(self) -> Iterator["StandIn"]:
        """On a thread, because the commands run event loops of their own."""
        app = web.Application()
        app.router.add_route("*", "/api/v10/{route:.+}", self._api)
        app.router.add_get("/gateway", self._gateway)
        runner, loop = web.AppRunner(app, access_log=None), asyncio.new_event_loop()
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
        port = runner.addresses[0][1]
        self.api_url, self.gateway_url = f"http://127.0.0.1:{port}/api/v10", f"ws://127.0.0.1:{port}/gateway"
        thread = Thread(target=loop.run_forever)
        thread.start()
        try:
            yield self
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.run_until_complete(runner.cleanup())
            loop.close()
