"""Cunning's two learnt opinions: what kind of guesser this is, and what a family will cost each.

Both are small neural networks. `python -m training` fits them to simulated games.
"""

from collections.abc import Sequence
from functools import cache
from math import dist, exp, hypot, inf
from pathlib import Path
from typing import TypedDict

import msgspec

from riddler.games.peeveli.evidence import Evidence
from riddler.games.peeveli.styles import PROGRAMS

WEIGHTS = Path(__file__).with_name("weights.json")

# The first kinds are the PROGRAMS, whose misses need no network: they can be searched out.
LIST_KNOWERS = ("counts", "splits", "recites", "draws", "knows the list well", "knows the list")
KINDS = (*LIST_KNOWERS, "well read", "everyday words", "half read", "speller", "has habits")

Layer = list[tuple[float, list[float]]]  # for each unit, its bias and its weights


class Weights(TypedDict):
    reader: list[Layer]
    valuer: list[Layer]


class Network:
    """Layers of units, all but the last rectified.

    Python 3.11 has no fast dot product, but it has a fast distance, and the law of cosines gives
    one from the other: w·x = (|w|² + |x|² − |w − x|²) / 2.
    """

    def __init__(self, layers: list[Layer]) -> None:
        self._layers = [
            [(bias + hypot(*weights) ** 2 / 2, tuple(weights)) for bias, weights in layer]
            for layer in layers
        ]

    def __call__(self, values: Sequence[float]) -> list[float]:
        for layer in self._layers:
            point, square = tuple(values), hypot(*values) ** 2
            sums = [rest + (square - dist(weights, point) ** 2) / 2 for rest, weights in layer]
            values = [total if total > 0 else 0.0 for total in sums]
        return sums


class Judgement:
    def __init__(self, weights: Weights) -> None:
        self._reader, self._valuer = Network(weights["reader"]), Network(weights["valuer"])

    def belief(self, evidence: Evidence) -> list[float]:
        """The chance of each of the KINDS, weighted by how much a miss of that kind counts."""
        scores = self._reader(evidence.scores)
        for kind, style in enumerate(PROGRAMS):
            if style not in evidence.programs:
                scores[kind] = -inf
        most = max(scores)
        odds = [exp(score - most) for score in scores]
        total = sum(odds)
        return [odd / total for odd in odds]

    def misses(self, belief: list[float], measures: list[float]) -> list[float]:
        """How many more there will be in a family, from each kind after the PROGRAMS."""
        return self._valuer([*belief, *measures])


@cache
def shipped() -> Judgement:
    return Judgement(msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights))
