"""Fixed ways of guessing.

A *style* picks the next letter for a program that knows the word list, among several candidates.
A beginner has only a *habit*, an order of letters.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice
from math import fsum, log2

from riddler.games.peeveli.search import Search, sample
from riddler.words.index import Index

Style = Callable[[Search, int], str]

ENGLISH_ORDER = "ETAOINSHRDLCUMWFGYPBVKJXQZ"


def counting(search: Search, words: int) -> str:
    """The letter that most candidates have."""
    return next(iter(search.counts(words)))


def second_best(search: Search, words: int) -> str:
    """The next commonest letter."""
    return list(islice(search.counts(words), 2))[-1]


def splitting(search: Search, words: int) -> str:
    """Of the commonest letters, the one that leaves least to learn."""
    letters = sorted(islice(search.counts(words), 6))
    return min(letters, key=partial(_left_to_learn, search, words))


def reciting(search: Search, words: int) -> str:
    """The first letter of the well-known English order that is still of use."""
    counts = search.counts(words)
    return next(letter for letter in (*ENGLISH_ORDER, *counts) if letter in counts)


PROGRAMS: tuple[Style, ...] = (counting, splitting, reciting)  # those that cunning recognises


def follows(style: Style, search: Search, words: int, letter: str) -> bool:
    """Whether `letter` is the style's own, or as good by the style's measure."""
    counts = search.counts(words)
    if letter not in counts:  # one that all have in the same places may be played at any time
        return bool(words & search.having.get(letter, 0))
    own = style(search, words)
    if style is splitting:
        return _left_to_learn(search, words, letter) <= _left_to_learn(search, words, own)
    return counts[letter] == counts[own] if style is counting else letter == own


def _left_to_learn(search: Search, words: int, letter: str) -> float:
    return fsum([size * log2(size) for size, _, _ in search.families(words, letter)])


def habit(index: Index, alphabet: str) -> list[str]:
    """`alphabet` as someone with a feel for the language would order it: commonest first."""
    counts = Counter("".join(sample(index, index.everything, 500)))
    return sorted(alphabet, key=lambda letter: -counts[letter])
