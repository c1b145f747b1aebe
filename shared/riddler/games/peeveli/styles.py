"""How people and programs guess.

A *style* is a way of guessing for someone who knows the word list: it gives the useful letters
their chances of being next. A beginner has only a *habit*, an order of letters.
"""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from math import fsum, log2

from riddler.games.peeveli.search import Search, sample
from riddler.words.index import Index

Style = Callable[[Search, int], dict[str, float]]

ENGLISH_ORDER = "ETAOINSHRDLCUMWFGYPBVKJXQZ"


def counting(search: Search, words: int) -> dict[str, float]:
    """The letter that most candidates have."""
    return {next(iter(search.counts(words))): 1}


def splitting(search: Search, words: int) -> dict[str, float]:
    """Of the commonest letters, the one that leaves least to learn."""

    def left_to_learn(letter: str) -> float:
        return fsum(size * log2(size) for size, _, _ in search.families(words, letter))

    return {min(sorted(islice(search.counts(words), 6)), key=left_to_learn): 1}


def reciting(search: Search, words: int) -> dict[str, float]:
    """The first letter of the well-known English order that is still of use."""
    counts = search.counts(words)
    return {next(letter for letter in (*ENGLISH_ORDER, *counts) if letter in counts): 1}


def estimating(search: Search, words: int) -> dict[str, float]:
    """One of the commoner letters, by feel."""
    weights = {letter: count**4 for letter, count in islice(search.counts(words).items(), 8)}
    total = sum(weights.values())
    return {letter: weight / total for letter, weight in weights.items()}


def habit(index: Index, alphabet: str) -> list[str]:
    """`alphabet` as someone with a feel for the language would order it: commonest first."""
    counts = Counter("".join(sample(index, index.everything, 500)))
    return sorted(alphabet, key=lambda letter: -counts[letter])
