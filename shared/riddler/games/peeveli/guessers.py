"""Programs that guess, by name: four plain baselines and the solver.

A guesser takes the view of a game, its vocabulary and a source of randomness, and returns a guess.
No baseline picks a letter that no candidate has, or guesses a whole word.
"""

from collections.abc import Callable, Mapping
from math import fsum, log2
from random import Random
from typing import Any

from riddler.games.peeveli import knowledge, solver
from riddler.games.peeveli.styles import ENGLISH_ORDER
from riddler.words.vocabulary import Vocabulary

Guesser = Callable[[Mapping[str, Any], Vocabulary, Random], str]


def common(view: Mapping[str, Any], vocabulary: Vocabulary, rng: Random) -> str:
    """The letter in most candidates; among equals, the later in the alphabet."""
    counts = _counts(knowledge.read(view, vocabulary))
    return max(reversed(counts), key=counts.__getitem__)


def entropy(view: Mapping[str, Any], vocabulary: Vocabulary, rng: Random) -> str:
    """The letter whose families have the highest entropy; among equals, the earlier."""
    known = knowledge.read(view, vocabulary)

    def left_to_learn(letter: str) -> float:
        sizes = map(int.bit_count, known.index.families(known.candidates, letter).values())
        return fsum(size * log2(size) for size in sizes)

    return min(_counts(known), key=left_to_learn)


def fixed(view: Mapping[str, Any], vocabulary: Vocabulary, rng: Random) -> str:
    """The letters in the order of their frequency in English, and then any others."""
    counts = _counts(knowledge.read(view, vocabulary))
    return next(letter for letter in (*ENGLISH_ORDER, *counts) if letter in counts)


def random(view: Mapping[str, Any], vocabulary: Vocabulary, rng: Random) -> str:
    """A random letter, weighted by the fourth power of the candidates that have it."""
    counts = _counts(knowledge.read(view, vocabulary))
    return rng.choices(list(counts), [count**4 for count in counts.values()])[0]


def strongest(view: Mapping[str, Any], vocabulary: Vocabulary, rng: Random) -> str:
    """The move that a hint would give."""
    return str(solver.hint(view, vocabulary).guess)


def _counts(known: knowledge.Knowledge) -> dict[str, int]:
    """The letters worth trying. When no listed word fits, one is as good as another."""
    return known.counts() or dict.fromkeys(known.untried, 1)


GUESSERS: dict[str, Guesser] = {
    "common": common,
    "entropy": entropy,
    "fixed": fixed,
    "random": random,
    "solver": strongest,
}
