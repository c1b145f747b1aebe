"""How one guesser fares against one riddler over many games."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any

import riddler
from riddler_cli.contest.guessers import Guesser, steps
from riddler_cli.contest.student import Forfeit


@dataclass
class Tally:
    guesser: str
    strategy: str
    played: int = 0
    scores: list[int] = field(default_factory=list)  # of the games that were won
    forfeits: Counter[str] = field(default_factory=Counter)
    seconds: float = 0

    def play(
        self, game: str, options: Mapping[str, Any], guesser: Guesser, seed: str
    ) -> Forfeit | None:
        """One more game. Every guesser gets the same one from the same `seed`."""
        options = {**options, "strategy": self.strategy}
        match = riddler.new_game(game, rng=Random(f"riddler {seed}"), **options)
        forfeit, began = None, time.perf_counter()
        try:
            for _ in steps(match, guesser, getattr(match, "vocabulary", None), Random(seed)):
                pass
        except Forfeit as error:
            forfeit = error
            self.forfeits[error.kind] += 1
        self.seconds += time.perf_counter() - began
        self.played += 1
        if match.status == "won":
            self.scores.append(match.score)
        return forfeit

    def row(self) -> list[str]:
        return [
            self.guesser,
            self.strategy,
            f"{len(self.scores)}/{self.played}",
            f"{len(self.scores) / self.played:.0%}",
            f"{fmean(self.scores):.2f}" if self.scores else "-",
            str(max(self.scores, default="-")),
            f"{1000 * self.seconds / self.played:,.0f}",
            ", ".join(f"{count} {kind}" for kind, count in self.forfeits.items()),
        ]

    def rank(self) -> tuple[float, float]:
        return -len(self.scores) / self.played, fmean(self.scores or [0])
