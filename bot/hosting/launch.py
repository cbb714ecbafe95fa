"""`sobremesa run`. What this imports stays in memory for as long as the bot runs."""

from bot.errors import HostError
from bot.hosting.configuration import load_settings
from bot.hosting.logs import set_up_logging
from bot.hosting.remedies import explained


def launch() -> None:
    settings = load_settings()
    if settings.token is None:
        raise HostError("There is no token; set DISCORD_TOKEN.")
    set_up_logging(settings)
    from bot.run import serve

    with explained(settings):
        serve(settings)
