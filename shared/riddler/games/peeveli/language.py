"""What cunning learns about a word list before it looks at a game. It is learnt once a process."""

from weakref import WeakKeyDictionary

from riddler.games.peeveli import familiarity
from riddler.games.peeveli.familiarity import Familiar
from riddler.games.peeveli.spelling import Feel
from riddler.words.index import Index


class Language:
    def __init__(self, index: Index, alphabet: str) -> None:
        self.feel = Feel(index, alphabet)
        self._references = familiarity.references(index)
        self._familiar: WeakKeyDictionary[Index, Familiar] = WeakKeyDictionary()

    def familiar(self, index: Index) -> Familiar:
        """Among the words of the list, or of a part of it."""
        if index not in self._familiar:
            sets = (familiarity.listed(index, name) for name in self._references)
            self._familiar[index] = Familiar(*sets)
        return self._familiar[index]


learnt: WeakKeyDictionary[Index, Language] = WeakKeyDictionary()


def of(index: Index, alphabet: str) -> Language:
    if index not in learnt:
        learnt[index] = Language(index, alphabet)
    return learnt[index]
