"""What cunning measures of a family: the valuer's inputs. A change here calls for new weights."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice
from math import exp, log, log1p

from riddler.games.peeveli import styles
from riddler.games.peeveli.forecast import hardest
from riddler.games.peeveli.language import Language
from riddler.games.peeveli.search import Search
from riddler.games.peeveli.spelling import Misses, Oddness
from riddler.words.index import members, places_of

SUSPECTS = 16  # odd words sought in a family, for each degree of familiarity
OF_A_LETTER = 6  # of which so many may be suspected for the same letter
APPEAL = (1, 0.8, 0.65)  # of an odd word that is obscure, known, everyday
EFFORT = 60  # lines of play followed for a measure

Suspects = dict[int, Misses]  # by the word's number


class Surveyor:
    """Measures the families of one move."""

    def __init__(self, oddness: Oddness, language: Language) -> None:
        self.oddness, self.language = oddness, language

    def oddest(self, search: Search, letter: str) -> list[int]:
        """The places of `letter` in the oddest words of a search, whatever their family's size."""
        appeal = {
            number: weight * misses.by_spelling
            for weight, tier in zip(APPEAL, self._tiers(search), strict=True)
            for number, misses in self._suspects(search, tier, zeal=3)
        }
        words = map(search.index.word, nlargest(12, appeal, key=appeal.__getitem__))
        return list(dict.fromkeys(places_of(letter, word) for word in words))

    def measure(self, search: Search, words: int) -> list[float]:
        search.budget.spend(300 + search.index.size / 4)
        obscure, known, everyday = (words & tier for tier in self._tiers(search))
        measures = [
            *self._shape(search, words),
            *(log1p(tier.bit_count()) for tier in (obscure, known, everyday)),
            hardest(search, words, styles.counting, EFFORT),
            hardest(search, words, styles.counting, EFFORT / 3, among=obscure),
            hardest(search, words, styles.second_best, EFFORT / 3),
            hardest(search, words, styles.reciting, EFFORT / 6),
        ]
        suspects: Suspects = {}
        for tier in obscure, known, everyday:  # each adds to the suspects of those before it
            suspects.update(self._suspects(search, tier))
            measures += _oddness(search, words, suspects)
        return measures + self._stamina(search, words, obscure, suspects)

    def _shape(self, search: Search, words: int) -> list[float]:
        size, counts = words.bit_count(), search.counts(words)
        untried = self.oddness.rarest_first
        weights = [count**4 for count in counts.values()]  # of being the next guess
        refusals = [log1p(size - count) for count in counts.values()]
        return [
            search.index.length,
            sum(c in untried for c in search.index.word(words.bit_length() - 1)),  # hidden places
            len(untried),
            log(size),
            size == 1,
            len(counts),
            sum(letter in counts for letter in untried[:6]),
            max(counts.values(), default=1) / size,
            sum(w * left for w, left in zip(weights, refusals, strict=True)) / (sum(weights) or 1),
        ]

    def _stamina(self, search: Search, words: int, obscure: int, suspects: Suspects) -> list[float]:
        """What is left after saying no to the next commonest letters: the choice that can wait."""
        measures: list[float] = []
        for refused in 2, 5:
            for letter in self.oddness.rarest_first[-refused:]:
                words &= ~search.having.get(letter, 0)
            odd = [misses.by_spelling for n, misses in suspects.items() if words >> n & 1]
            measures += [log1p(some.bit_count()) for some in (words, words & obscure)]
            measures.append(max(odd, default=0))
        return measures

    def _tiers(self, search: Search) -> tuple[int, int, int]:
        """The words that are obscure, known but not everyday, and everyday."""
        known, everyday = self.language.familiar(search.index)
        return search.everything ^ known, known ^ everyday, everyday

    def _suspects(self, search: Search, words: int, zeal: int = 1) -> Iterator[tuple[int, Misses]]:
        """Some of `words`: all, if they are few, or else those with the rarest letters."""
        numbers: list[int] = []
        if words.bit_count() <= zeal * SUSPECTS:
            numbers += members(words)
        else:
            for letter in self.oddness.rarest_first:
                if having := words & search.having.get(letter, 0):
                    search.budget.spend(15 + search.index.size / 100)
                    stride = 1 + having.bit_count() // (zeal * OF_A_LETTER + 1)
                    numbers += islice(members(having), 0, None, stride)
                    words ^= having
                    if len(numbers) >= zeal * SUSPECTS:
                        break
        return ((number, self.oddness.of(search.index.word(number))) for number in numbers)


def _oddness(search: Search, words: int, suspects: Suspects) -> list[float]:
    """What the oddest `suspects` cost a guesser who lacks them, and one who knows every word."""
    if not suspects:
        return [0] * 7
    search.budget.spend(40 + 6 * len(suspects))
    by_spelling, by_habit, letters = zip(*suspects.values(), strict=True)
    oddest = sum(1 << number for number in nlargest(3, suspects, key=suspects.__getitem__))
    return [
        *(_soft_max(misses, spread) for misses in (by_spelling, by_habit) for spread in (0.5, 2)),
        _soft_max(list(map(min, by_spelling, by_habit)), 0.5),
        min(letters),
        hardest(search, words, styles.counting, EFFORT, among=oddest),
    ]


def _soft_max(misses: Sequence[float], spread: float) -> float:
    """The most, and a little more for each rival: of several hard words, one can be dodged to."""
    most = max(misses)
    return most + spread * log(sum([exp((each - most) / spread) for each in misses]))
