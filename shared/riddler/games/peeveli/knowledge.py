"""What a guesser can work out from the view of a game."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from riddler.games.peeveli.options import HIDDEN
from riddler.words.index import Index, places_of
from riddler.words.vocabulary import Vocabulary


class Knowledge(NamedTuple):
    index: Index
    candidates: int  # none when a person chose a secret that the vocabulary lacks
    untried: str  # letters, in the alphabet's order


def read(view: Mapping[str, Any], vocabulary: Vocabulary, pattern: str | None = None) -> Knowledge:
    """The words that fit every reply so far. `pattern` picks out one word of a phrase."""
    pattern = pattern or view["pattern"]
    tried = {move["guess"] for move in view["guesses"]}
    index = vocabulary.index(len(pattern))
    candidates = index.everything if set(pattern) <= {HIDDEN, *tried} else 0
    for guess in tried:
        if len(guess) == 1:
            candidates = index.family(candidates, guess, places_of(guess, pattern))
        else:
            candidates &= ~index.bit(guess)
    return Knowledge(index, candidates, "".join(c for c in vocabulary.alphabet if c not in tried))


def counts(index: Index, words: int, letters: str) -> dict[str, int]:
    """How many of `words` have each of `letters`. Letters that none has are left out."""
    found = {letter: (words & index.masks(letter).anywhere).bit_count() for letter in letters}
    return {letter: count for letter, count in found.items() if count}
