"""The one error that a broken rule raises."""

from enum import StrEnum, auto


class Code(StrEnum):
    """Why a request was refused."""

    BOARD_CHARACTER = auto()
    BOARD_SHAPE = auto()
    UNKNOWN_LANGUAGE = auto()


class RuleError(Exception):
    """A refusal, with the details that its explanation needs. Nothing has changed."""

    def __init__(self, code: Code, **details: object) -> None:
        super().__init__(f"{code} {details}" if details else str(code))
        self.code = code
        self.details = details
