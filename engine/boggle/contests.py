"""What is decided beyond one round: matches and appeals."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from engine.boggle.scoring import PlayerT, places

MOST_DECIDING_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class MatchScore(Generic[PlayerT]):
    """Running totals, best first."""

    totals: dict[PlayerT, int]

    @classmethod
    def after(cls, rounds: Sequence[Mapping[PlayerT, int]]) -> "MatchScore[PlayerT]":
        totals: Counter[PlayerT] = Counter()
        for points in rounds:
            totals.update(points)
        return cls({player: totals[player] for player in places(totals)})

    @property
    def leaders(self) -> tuple[PlayerT, ...]:
        best = max(self.totals.values(), default=0)
        return tuple(player for player, total in self.totals.items() if total == best > 0)

    def goes_on(self, played: int, length: int) -> bool:
        """A tie at the top is played off, so that a match has one winner."""
        return played < length or (len(self.leaders) > 1 and played < length + MOST_DECIDING_ROUNDS)


def appeal_outcome(votes: Collection[bool], electorate: int, *, time_is_up: bool) -> bool | None:
    """Whether an appeal is carried, or None while votes to come could change that. A tie fails."""
    lead = sum(1 if vote else -1 for vote in votes)
    to_come = 0 if time_is_up else max(electorate - len(votes), 0)
    if lead - to_come > 0:
        return True
    # With nobody else to vote, the appeal waits out its time for a moderator.
    if lead + to_come <= 0 and (votes or time_is_up):
        return False
    return None
