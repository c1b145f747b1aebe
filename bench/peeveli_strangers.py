"""Guessers with people's habits, who know much or all of the list. Cunning was trained on them.

They are programs, and no record of people's play lies behind them.
"""

import zlib
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from riddler.games.peeveli import knowledge
from riddler.games.peeveli.guessers import Guesser
from riddler.words.vocabulary import Vocabulary

View = Mapping[str, Any]

BY_FEEL = "EARIOTNSLCUDPMHGBFYWKVXZJQ"


def by_the_book(view: View, vocabulary: Vocabulary, rng: Random) -> str:
    """A, E, I, O and U until one hits; then the commonest letter, or now and then the next."""
    words, untried = _known(view, vocabulary)
    if not set("AEIOU") & set(view["pattern"]) and (vowels := [v for v in "AEIOU" if v in untried]):
        return vowels[0]
    return rng.choice((_ranked(words, untried)[:2] * 2)[:3])


def game_show(view: View, vocabulary: Vocabulary, rng: Random) -> str:
    """Opens with E, R, S and T; then thinks of a word that fits, and tries a letter of it."""
    words, untried = _known(view, vocabulary)
    if opening := [letter for letter in "ERST" if letter in untried]:
        return opening[0]
    word = rng.choice(words)
    return next(letter for letter in _ranked(words, untried) if letter in word)


def half_read(view: View, vocabulary: Vocabulary, rng: Random) -> str:
    """Knows half of the words, and goes by feel when none of those fits."""
    words, untried = _known(view, vocabulary)
    known = [word for word in words if zlib.crc32(word.encode()) % 2]
    return _ranked(known, untried)[0] if known else _by_feel(untried, rng)


def late_thinker(view: View, vocabulary: Vocabulary, rng: Random) -> str:
    """Goes by feel until a third of the word shows, and only then thinks of words."""
    words, untried = _known(view, vocabulary)
    if view["pattern"].count("_") > len(view["pattern"]) * 2 / 3:
        return _by_feel(untried, rng)
    return _ranked(words, untried)[0]


def _known(view: View, vocabulary: Vocabulary) -> tuple[list[str], list[str]]:
    known = knowledge.read(view, vocabulary)
    return known.index.words(known.candidates), [c for c in BY_FEEL if c in known.untried]


def _ranked(words: list[str], untried: list[str]) -> list[str]:
    counts = Counter(letter for word in words for letter in set(word))
    return sorted(filter(counts.get, untried), key=lambda letter: -counts[letter])


def _by_feel(untried: list[str], rng: Random) -> str:
    return rng.choice(untried[:3])


STRANGERS: dict[str, Guesser] = {
    "by the book": by_the_book,
    "game show": game_show,
    "half read": half_read,
    "late thinker": late_thinker,
}
