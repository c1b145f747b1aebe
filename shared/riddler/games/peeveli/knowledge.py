"""What a guesser can work out from the view of a game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from riddler.games.peeveli.options import HIDDEN
from riddler.games.peeveli.search import sample
from riddler.words.index import Index, places_of
from riddler.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Knowledge:
    index: Index
    candidates: int  # there may be none, when a person chose the secret
    tried: set[str]  # letters and whole words
    untried: str  # letters, in the alphabet's order

    def counts(self) -> dict[str, int]:
        """How many candidates have each untried letter. Letters that none has are left out."""
        having = {c: self.candidates & self.index.masks(c).anywhere for c in self.untried}
        return {letter: words.bit_count() for letter, words in having.items() if words}

    def shares(self, most: int) -> dict[str, float]:
        """Like `counts`, but as fractions, and from a sample if there are more than `most`."""
        words = sample(self.index, self.candidates, most)
        counts = Counter(chain.from_iterable(map(set, words)))
        return {letter: counts[letter] / len(words) for letter in self.untried if letter in counts}


def read(view: Mapping[str, Any], vocabulary: Vocabulary, pattern: str | None = None) -> Knowledge:
    """The listed words that fit every reply so far. `pattern` picks out one word of a phrase."""
    pattern = pattern or view["pattern"]
    tried = {move["guess"] for move in view["guesses"]}
    index = vocabulary.index(len(pattern))
    candidates = index.everything if set(pattern) <= {HIDDEN, *tried} else 0  # no phrase is listed
    for guess in tried:
        if not candidates:
            break
        if len(guess) == 1:
            candidates = index.family(candidates, guess, places_of(guess, pattern))
        else:
            candidates &= ~index.bit(guess)
    untried = "".join(letter for letter in vocabulary.alphabet if letter not in tried)
    return Knowledge(index, candidates, tried, untried)
