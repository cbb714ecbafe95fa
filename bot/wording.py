"""The names of things, shared by Discord and the terminal."""

from bot.i18n import Translator, later
from engine.boggle.judging import Verdict
from engine.levels import Level
from engine.worms.state import Colour, Happening, Variant
from engine.worms.view import View

LANGUAGE_NAMES = {"es": later("Spanish"), "en": later("English")}
LEVEL_NAMES = {Level.EASY: later("easy"), Level.MEDIUM: later("medium"), Level.HARD: later("hard")}
VERDICT_NAMES = {
    Verdict.COUNTS: later("Counts"),
    Verdict.TOO_SHORT: later("Too short"),
    Verdict.NOT_ON_GRID: later("Not on the grid"),
    Verdict.NOT_A_WORD: later("Not in the dictionary"),
    Verdict.REPEATED: later("Already yours"),
    Verdict.LATE: later("After the bell"),
}
COLOUR_EMOJI = {Colour.RED: "🔴", Colour.BLUE: "🟦", Colour.GREEN: "💚", Colour.YELLOW: "⭐"}
COLOUR_NAMES = {
    Colour.RED: later("red"),
    Colour.BLUE: later("blue"),
    Colour.GREEN: later("green"),
    Colour.YELLOW: later("yellow"),
}
VARIANT_NAMES = {
    Variant.SAME: later("Same colour"),
    Variant.QUICK: later("Quick"),
    Variant.DIFFERENT: later("Different colours"),
    Variant.ORDERED: later("Advanced"),
}
VARIANT_RULES = {
    Variant.SAME: later("Take turns to find the five worms of your colour."),
    Variant.QUICK: later("Everyone lifts at once. Be first to find the five worms of your colour."),
    Variant.DIFFERENT: later("Your cards are mixed colours. Cover them in any order."),
    Variant.ORDERED: later("Your cards are mixed colours. Cover them strictly from left to right."),
}
_MOVES = {
    Happening.DEALT: later("The cards are dealt, and the youngest starts."),
    Happening.SLID: later("{name} slid the lever."),
    Happening.MATCHED: later("{name} lifted worm {hole}: a match!"),
    Happening.MISSED: later("{name} lifted worm {hole}: no match."),
    Happening.DOZED: later("{name} took too long and lost the turn."),
    Happening.LEFT: later("{name} is out of the game."),
    Happening.RESUMED: later("I was away for a moment, so {name} gets the turn again."),
}
_LIFTS = {
    Happening.MATCHED: later("{name} lifted worm {hole}: {colour}, a match!"),
    Happening.MISSED: later("{name} lifted worm {hole}: {colour}, no match."),
}


def computer_name(t: Translator, level: Level, number: int) -> str:
    """The name of the nth computer at a table, counting from 0. It has no digit to mistake for a score."""
    return f"🤖 {('Tuerca', 'Chispa', 'Tornillo')[number]} ({t(LEVEL_NAMES[level])})"


def last_move(t: Translator, view: View, name: str) -> str:
    """The last move of a Worms game by the player called `name`, with a colour only while the worm is up."""
    move = view.last_move
    if move.hole in view.lifted:
        colour = t(COLOUR_NAMES[view.lifted[move.hole]])
        return t(_LIFTS[move.happening], name=name, hole=move.hole, colour=colour)
    return t(_MOVES[move.happening], name=name, hole=move.hole)
