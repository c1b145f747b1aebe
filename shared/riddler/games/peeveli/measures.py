"""What cunning measures of a family: the valuer's inputs. A change here calls for new weights."""

from collections.abc import Collection, Container
from heapq import nlargest
from itertools import islice
from math import exp, log, log1p

from riddler.games.peeveli import styles
from riddler.games.peeveli.forecast import hardest
from riddler.games.peeveli.language import Language
from riddler.games.peeveli.oddness import Oddness
from riddler.games.peeveli.search import Budget, Search
from riddler.words.index import members, places_of

# Of the words of one degree of familiarity, so many are suspected of being the oddest.
FEWEST_SUSPECTS, SUSPECTED_SHARE, MOST_SUSPECTS = 12, 1 / 6, 120
USUAL_HEED, KEEN_HEED = 0.2, 0.6  # the first predicts the simulated people's misses best
APPEAL = (1, 0.8, 0.65)  # of an odd word that is obscure, known, everyday
EFFORT = 60  # lines of play followed for a measure

Suspects = dict[int, float]  # for a word's number, what it costs the usual guesser who lacks it


class Surveyor:
    """Measures the families of one move."""

    def __init__(self, language: Language, tried: Container[str], budget: Budget) -> None:
        self.language, feel = language, language.feel
        self.usual, self.by_habit, self.by_spelling = (
            Oddness(feel, tried, heed, budget) for heed in (USUAL_HEED, 0, KEEN_HEED)
        )
        untried = (letter for letter in feel.alphabet if letter not in tried)
        self.rarest_first = sorted(untried, key=feel.frequency.__getitem__)

    def oddest(self, search: Search, letter: str) -> list[int]:
        """The places of `letter` in the oddest words of a search, whatever their family's size."""
        appeal = {
            number: weight * misses
            for weight, tier in zip(APPEAL, self._tiers(search), strict=True)
            for number, misses in self._suspects(search, tier, zeal=2).items()
        }
        words = map(search.index.word, nlargest(12, appeal, key=appeal.__getitem__))
        return list(dict.fromkeys(places_of(letter, word) for word in words))

    def measure(self, search: Search, words: int) -> list[float]:
        search.budget.spend(300 + search.index.size / 4)
        tiers = [words & tier for tier in self._tiers(search)]
        suspects = [self._suspects(search, tier) for tier in tiers]
        return [
            *self._shape(search, words),
            *(log1p(tier.bit_count()) for tier in tiers),
            hardest(search, words, styles.counting, EFFORT),
            hardest(search, words, styles.counting, EFFORT / 3, among=tiers[0]),
            hardest(search, words, styles.second_best, EFFORT / 3),
            hardest(search, words, styles.reciting, EFFORT / 6),
            *(measure for some in suspects for measure in self._oddness(search, words, some)),
            *self._stamina(search, words, tiers[0], suspects),
        ]

    def _shape(self, search: Search, words: int) -> list[float]:
        size, counts = words.bit_count(), search.counts(words)
        untried = self.rarest_first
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

    def _oddness(self, search: Search, words: int, suspects: Suspects) -> list[float]:
        """What the oddest `suspects` cost guessers who lack them, and one who knows every word."""
        if not suspects:
            return [0] * 6
        search.budget.spend(40 + 4 * len(suspects))
        numbers = nlargest(3, suspects, key=suspects.__getitem__)
        oddest = [search.index.word(number) for number in numbers]
        return [
            *(_soft_max(suspects.values(), spread) for spread in (0.5, 2)),
            *(max(map(oddness.of, oddest)) for oddness in (self.by_habit, self.by_spelling)),
            len(set(oddest[0]).intersection(self.rarest_first)),  # letters still to be found
            hardest(search, words, styles.counting, EFFORT, among=sum(1 << n for n in numbers)),
        ]

    def _stamina(
        self, search: Search, words: int, obscure: int, suspects: list[Suspects]
    ) -> list[float]:
        """What is left after saying no to the next commonest letters: the choice that can wait."""
        measures: list[float] = []
        for refused in 2, 5:
            for letter in self.rarest_first[-refused:]:
                words &= ~search.having.get(letter, 0)
            measures += [log1p(some.bit_count()) for some in (words, words & obscure)]
            for some in suspects[0], suspects[1] | suspects[2]:
                measures.append(max([m for n, m in some.items() if words >> n & 1], default=0))
        return measures

    def _tiers(self, search: Search) -> tuple[int, int, int]:
        """The words that are obscure, known but not everyday, and everyday."""
        known, everyday = self.language.familiar(search.index)
        return search.everything ^ known, known ^ everyday, everyday

    def _suspects(self, search: Search, words: int, zeal: int = 1) -> Suspects:
        """Some of `words`: all, if they are few, or else those with the rarest letters."""
        size = words.bit_count()
        wanted = int(min(zeal * FEWEST_SUSPECTS + SUSPECTED_SHARE * size, MOST_SUSPECTS))
        numbers: list[int] = []
        if size <= wanted:
            numbers += members(words)
        else:
            for letter in self.rarest_first:
                if having := words & search.having.get(letter, 0):
                    search.budget.spend(15 + search.index.size / 100)
                    stride = 1 + having.bit_count() // wanted
                    numbers += islice(members(having), 0, None, stride)
                    words ^= having
                    if len(numbers) >= wanted:
                        break
        return {number: self.usual.of(search.index.word(number)) for number in numbers}


def _soft_max(misses: Collection[float], spread: float) -> float:
    """The most, and a little more for each rival: of several hard words, one can be dodged to."""
    most = max(misses)
    return most + spread * log(sum([exp((each - most) / spread) for each in misses]))
