"""The .env file: read as editors and shells save it, and written for its owner's eyes only."""

import io
import os
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.errors import HostError

ENV_FILE = Path(".env")


def read_env_file(names: Collection[str]) -> dict[str, str]:
    """The values of these names. Lines meant for other programs are passed over, however they look."""
    values = {}
    for line in _lines():
        name = _name(line)
        if name in names and line.value is not None:
            values[name] = line.value
        elif line.value is None or not name.isidentifier():
            _refuse_if_ours(line, names)
    return values


def save_to_env_file(name: str, value: str) -> None:
    """Set one name where it stands, or at the end, and keep every other line."""
    lines = _lines()
    setting = f"{name}={value}\n"
    text = "".join(
        _blank_lead(line) + setting if _name(line) == name else line.original.string for line in lines
    )
    if name not in map(_name, lines):
        text += setting if text.endswith("\n") or not text else f"\n{setting}"
    target = ENV_FILE.resolve()
    draft = target.with_name(f"{target.name}.new")
    try:
        draft.unlink(missing_ok=True)
        # Private from its first byte, and put in place only when whole.
        with open(
            draft, "x", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)
        ) as file:
            file.write(text)
        draft.replace(target)
    except OSError as error:
        raise HostError(
            f"{target} cannot be saved ({error.strerror}); "
            f"start from a folder that you can write to, or set {name} in the environment."
        ) from error


def _lines() -> list[Binding]:
    # A folder named .env is somebody's virtual environment.
    if not ENV_FILE.is_file():
        return []
    from bot.textfiles import decode_text

    try:
        saved = ENV_FILE.read_bytes()
    except OSError as error:
        raise HostError(
            f"{ENV_FILE.absolute()} cannot be read ({error.strerror}); run as the user who owns it."
        ) from error
    return list(parse_stream(io.StringIO(decode_text(saved), newline=None)))


def _name(line: Binding) -> str:
    return (line.key or "").upper()


def _blank_lead(line: Binding) -> str:
    """The parser counts the blank lines above a setting as part of it."""
    text = line.original.string
    return text[: len(text) - len(text.lstrip())]


def _refuse_if_ours(line: Binding, names: Collection[str]) -> None:
    for word in re.findall(r"\w+", line.original.string.partition("#")[0].upper()):
        if word in names:
            number = line.original.line + _blank_lead(line).count("\n")
            raise HostError(f"Line {number} of {ENV_FILE} cannot be read; write it as {word}=value.")
