"""The names of Boggle's verdicts, on Discord and in the terminal."""

from bot.i18n import later
from engine.boggle.judging import Verdict

VERDICT_NAMES = {
    Verdict.COUNTS: later("Counts"),
    Verdict.TOO_SHORT: later("Too short"),
    Verdict.NOT_ON_GRID: later("Not on the grid"),
    Verdict.NOT_A_WORD: later("Not in the dictionary"),
    Verdict.REPEATED: later("Already yours"),
    Verdict.LATE: later("After the bell"),
}
