"""The `sobremesa` command."""

import sys

from bot.errors import HostError, StorageError
from bot.i18n import SOURCE_LANGUAGE, Translator
from bot.refusals import explain
from engine.errors import RuleError


def main() -> None:
    try:
        from bot.cli.app import app

        app()
    except RuleError as error:
        sys.exit(explain(Translator(SOURCE_LANGUAGE), error))
    except (HostError, StorageError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
