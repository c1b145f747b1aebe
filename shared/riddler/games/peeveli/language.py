"""What cunning learns about a word list before it looks at a game. A process keeps it."""

from weakref import WeakKeyDictionary

from riddler.games.peeveli import familiarity, spelling
from riddler.games.peeveli.familiarity import Familiar
from riddler.games.peeveli.spelling import Feel
from riddler.games.peeveli.styles import ENGLISH_ORDER
from riddler.words.index import Index

REMEMBERED = 64  # lists; what is learnt of a short one takes more room than its words


class Language:
    def __init__(self, index: Index, alphabet: str) -> None:
        name = familiarity.language_of(index)
        pairs = spelling.counted()[name] if name else spelling.sampled(index)
        self.feel = Feel(pairs, alphabet, ENGLISH_ORDER if name == "en" else "")
        self._references = familiarity.references(index, name)
        self._familiar: WeakKeyDictionary[Index, Familiar] = WeakKeyDictionary()

    def familiar(self, index: Index) -> Familiar:
        """Among the words of the list, or of a part of it."""
        if index not in self._familiar:
            sets = (familiarity.listed(index, name) for name in self._references)
            self._familiar[index] = Familiar(*sets)
        return self._familiar[index]


learnt: WeakKeyDictionary[Index, Language] = WeakKeyDictionary()


def of(index: Index, alphabet: str) -> Language:
    language = learnt.get(index)
    if language is None:
        if len(learnt) >= REMEMBERED:
            learnt.clear()  # safe beside other threads, and learning again is quick
        language = learnt[index] = Language(index, alphabet)
    return language
