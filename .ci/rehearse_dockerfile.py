"""Follows the Dockerfile in a scratch folder, then starts the bot as the image would, against a stand-in.

This shows that its commands work. It builds no image, and says nothing of the base image.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from string import Template

from tests.bot.hosting.stand_in import TOKEN, StandIn

IMAGE_FOLDERS = re.compile(r"(?<![\w/])/(?=opt/|data\b)")
SECONDS_TO_START, SECONDS_TO_STOP = 60, 10


class Rehearsal:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.root = scratch / "root"
        self.stage = ""
        self.declared: dict[str, str] = {}
        (scratch / "bin").mkdir()
        (scratch / "bin/python").symlink_to("/usr/bin/python3")

    def follow(self, instruction: str, text: str) -> None:
        text = IMAGE_FOLDERS.sub(f"{self.root}/", text)
        match instruction:
            case "FROM":
                self._begin_stage(text.partition(" AS ")[2])
            case "WORKDIR":
                self.folder = Path(text)
                self.folder.mkdir(parents=True, exist_ok=True)
            case "ENV":
                self.env |= dict(pair.split("=", 1) for pair in Template(text).substitute(self.env).split())
            case "COPY":
                self._copy(*shlex.split(text))
            case "RUN":
                subprocess.run(text, shell=True, check=True, cwd=self.folder, env=self.env)
            case "USER" | "VOLUME" | "HEALTHCHECK" | "ENTRYPOINT" | "CMD":
                self.declared[instruction] = text
            case _:
                sys.exit(f"{Path(__file__).name} does not know {instruction} yet.")

    def _begin_stage(self, name: str) -> None:
        if self.root.exists():
            self.root.rename(self.scratch / f"stage-{self.stage}")
        self.root.mkdir()
        self.stage, self.folder = name, self.root
        self.env = {**os.environ, "PATH": f"{self.scratch}/bin:/usr/bin:/bin"}
        self.env.pop("PYTHONPATH", None)

    def _copy(self, *words: str) -> None:
        *sources, target = words
        if sources[0].startswith("--from="):
            stage = self.scratch / f"stage-{sources.pop(0).removeprefix('--from=')}"
            sources = [source.replace(str(self.root), str(stage)) for source in sources]
        else:
            let_in = Path(".dockerignore").read_text().split()
            assert all(f"!{source}" in let_in for source in sources), f".dockerignore keeps out {sources}"
        for source in map(Path, sources):
            if source.is_dir():
                shutil.copytree(source, self.folder / target, symlinks=True)
            else:
                shutil.copy(source, self.folder / target)

    def start_and_stop(self, discord: StandIn) -> None:
        user, group = map(int, self.declared["USER"].split(":"))
        assert user != 0, "the image runs as root"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.env["HEALTH_PORT"] = str(free.getsockname()[1])
        self.env |= {
            "HOME": "/nonexistent",
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
        }
        inside = {"cwd": self.folder, "env": self.env, "user": user, "group": group}
        health_check = json.loads(self.declared["HEALTHCHECK"].partition("CMD")[2])

        def healthy() -> bool:
            return subprocess.run(health_check, capture_output=True, **inside).returncode == 0

        assert not healthy(), "the health check passes with no bot"
        bot = subprocess.Popen(
            json.loads(self.declared["ENTRYPOINT"]) + json.loads(self.declared["CMD"]), **inside
        )
        try:
            deadline = time.monotonic() + SECONDS_TO_START
            while not (discord.commands and healthy()):
                assert bot.poll() is None, "the bot exited"
                assert time.monotonic() < deadline, "the bot never became healthy"
                time.sleep(0.5)
            bot.terminate()
            assert bot.wait(SECONDS_TO_STOP) == 0, "the bot failed on SIGTERM"
        finally:
            bot.kill()
        assert any(Path(self.declared["VOLUME"]).rglob("*.db")), "the database is not in the volume"


def main() -> None:
    if os.geteuid() != 0:
        sys.exit("Run this as root, as Docker does: it changes to the image's user.")
    rehearsal = Rehearsal(Path(sys.argv[1]))
    for line in Path("Dockerfile").read_text().replace("\\\n", "").splitlines():
        if line and not line.startswith("#"):
            print(line)
            rehearsal.follow(*line.split(maxsplit=1))
    with StandIn().serving() as discord:
        rehearsal.start_and_stop(discord)
    print("The bot started as the image's user, became healthy, wrote to its volume and stopped on SIGTERM.")


if __name__ == "__main__":
    main()
