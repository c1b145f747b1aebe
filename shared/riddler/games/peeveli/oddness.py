"""What a word costs a guesser who lacks it, and goes by a feel for the language instead.

That depends on the word, and hardly on the other candidates. Think of the untried letters as coming
to mind at random, each at the rate at which it is used. The word is out when the last of its own
letters has come, and every other letter that comes sooner is a miss.
"""

from collections.abc import Container
from functools import cache

from riddler.games.peeveli.search import Budget
from riddler.games.peeveli.spelling import Feel, with_neighbours


class Oddness:
    """The misses to come, once some letters have been `tried`.

    `heed` is how far neighbours bring a letter to mind. At 0 only its frequency counts, and JAZZ is
    hard. Towards 1 spelling counts in full, and QUITE is far easier than IRAQI.
    """

    def __init__(self, feel: Feel, tried: Container[str], heed: float, budget: Budget) -> None:
        self._rates = {c: rate for c, rate in feel.frequency.items() if c not in tried}
        self._clue = cache(lambda pair: feel.lift(pair) ** heed)
        self._budget = budget
        self._words: dict[str, float] = {}

    def of(self, word: str) -> float:
        if word not in self._words:
            self._budget.spend(10 + 5 * len(word) + len(self._rates) / 2)
            rates, clue = self._rates, self._clue
            own: dict[str, float] = {}  # a letter in two places comes to mind the sooner
            for before, c, after in with_neighbours(word):
                if c in rates:
                    own[c] = own.get(c, 0) + rates[c] * clue(before + c) * clue(c + after)
            wait = sum([1 / rate for rate in own.values()])
            later = sum([1 / (1 + wait * rate) for rate in rates.values()])
            # Those that come sooner include the word's own, but for about half of the last.
            self._words[word] = max(0, len(rates) - later - len(own) + 0.5) if own else 0
        return self._words[word]
