"""The strong guesser, and the source of hints."""

from collections.abc import Mapping
from typing import Any

from riddler.games.base import Hint
from riddler.games.peeveli import knowledge
from riddler.words.vocabulary import Vocabulary


def hint(view: Mapping[str, Any], vocabulary: Vocabulary) -> Hint:
    index, candidates, untried = knowledge.read(view, vocabulary)
    counts = knowledge.counts(index, candidates, untried)
    if not counts:
        return Hint(untried[0], f"No word of the vocabulary fits, and {untried[0]} is untried.")
    letter = max(counts, key=counts.__getitem__)
    return Hint(letter, f"{letter} is in {counts[letter]} of {candidates.bit_count()} words left.")
