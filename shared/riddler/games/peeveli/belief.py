"""Which kind of guesser is playing, by Bayes' rule over the guesses so far."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from riddler.games.peeveli import styles
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.options import HIDDEN
from riddler.games.peeveli.search import Budget, Search
from riddler.games.peeveli.spelling import Feel
from riddler.games.peeveli.styles import ENGLISH_ORDER, Style

TELLING = 3000  # a guess among more candidates than this costs too much to explain exactly
MEMORY = 40  # a guess made among over this many times the present candidates is forgotten
SLIP = 0.01  # the chance that one who knows the list plays a given letter out of style
OPENING = 0.3  # and that they play a favourite, such as a vowel, while the board is empty
BLUNDER = 0.001  # the chance of a letter that nothing explains
NEGLIGIBLE = 0.1  # of the likeliest way to play


@dataclass(frozen=True)
class Turn:
    """A guess in its position. Each method gives its chance under one way of choosing."""

    letter: str
    tried: set[str]
    pattern: str
    feel: Feel
    search: Search | None  # none among so many candidates that they are like the language at large
    words: int

    @cached_property
    def by_habit(self) -> float:
        return self._drawn(self._frequencies, 1.5)

    @cached_property
    def by_spelling(self) -> float:
        return self._drawn(self.feel.suggests(self.pattern, self.tried), 6)

    def by_rote(self) -> float:
        return self.letter == next((c for c in ENGLISH_ORDER if c not in self.tried), None)

    def by_count(self, keenness: float) -> float:
        if self.search is None:
            return self._drawn(self._frequencies, 0.75 * keenness)
        return self._drawn(self.search.counts(self.words), keenness)

    def by_style(self, style: Style) -> float:
        if self.search is None:
            return self.by_rote() if style is styles.reciting else self.by_count(10)
        return style(self.search, self.words).get(self.letter, 0)

    def by_slip(self) -> float:
        """Whoever knows the list may stray, but not to a letter that no candidate has."""
        if self.search and self.letter not in self.search.counts(self.words):
            return 0
        return SLIP if self.pattern.strip(HIDDEN) else OPENING * self.by_habit

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        return {c: weight for c, weight in self.feel.expects().items() if c not in self.tried}

    def _drawn(self, weights: Mapping[str, float], keenness: float) -> float:
        """The keener the guesser, the surer to draw the letter of most weight."""
        self.feel.budget.spend(10 + 2 * len(weights))
        if self.letter not in weights:
            return 0
        return float(weights[self.letter] ** keenness / sum(w**keenness for w in weights.values()))


class Kind(NamedTuple):
    prior: float
    chance: Callable[[Turn], float]
    # How the rest of the game will go: by habit, by spelling, and what remains by `style`.
    habit: float = 0
    spelling: float = 0
    style: Style = styles.estimating


def _program(prior: float, style: Style) -> Kind:
    return Kind(prior, lambda turn: turn.by_style(style) + turn.by_slip(), style=style)


KINDS = {
    # These know the list.
    "counts": _program(2, styles.counting),
    "splits": _program(2, styles.splitting),
    "recites": _program(1.5, styles.reciting),
    "estimates": Kind(1.5, lambda t: 0.9 * (t.by_count(4) + t.by_slip())),
    # These know a part of it. They play well until their words run out, as on an odd one they will.
    "gropes": Kind(1, lambda t: 0.8 * t.by_count(2) + 0.2 * t.by_habit, 0.15, 0.15),
    "recalls": Kind(1, lambda t: 0.85 * t.by_count(10) + 0.15 * t.by_spelling, spelling=0.8),
    # These know none of it.
    "spells": Kind(2, lambda t: 0.8 * t.by_spelling + 0.2 * t.by_habit, spelling=1),
    "has habits": Kind(1, lambda t: t.by_habit, habit=1),
    "goes by rote": Kind(0.15, lambda t: 0.9 * t.by_rote() + 0.1 * t.by_habit, habit=1),
}


class Belief(NamedTuple):
    """The chances of each way to play the rest of the game. They add up to one."""

    styles: dict[Style, float]
    habit: float
    spelling: float


def infer(game: Peeveli, letter: str, feel: Feel, budget: Budget) -> Belief:
    """What to expect of a guesser who has played the moves of `game`, and now `letter`.

    There must be several candidates: a style has nothing to say about a single one.
    """
    odds = {kind: kind.prior for kind in KINDS.values()}
    with budget.portion(0.4):
        for turn in _turns(game, letter, feel, budget):
            odds = {kind: odd * (kind.chance(turn) + BLUNDER) for kind, odd in odds.items()}
            total = sum(odds.values())
            odds = {kind: odd / total for kind, odd in odds.items()}
    habit = sum(odd * kind.habit for kind, odd in odds.items())
    spelling = sum(odd * kind.spelling for kind, odd in odds.items())
    knowing: dict[Style, float] = defaultdict(float)
    for kind, odd in odds.items():
        knowing[kind.style] += odd * (1 - kind.habit - kind.spelling)
    least = NEGLIGIBLE * max(habit + spelling, *knowing.values())  # not worth a forecast
    knowing = {style: odd for style, odd in knowing.items() if odd >= least}
    total = habit + spelling + sum(knowing.values())
    return Belief({s: odd / total for s, odd in knowing.items()}, habit / total, spelling / total)


def _turns(game: Peeveli, letter: str, feel: Feel, budget: Budget) -> Iterator[Turn]:
    """The recent letters guessed, each in the position that it was guessed in."""
    index, words, search = game.index, game.index.everything, None
    recent = MEMORY * game.candidates.bit_count()
    tried: set[str] = set()
    for guess, places in [*((str(move.guess), move.reply) for move in game.moves), (letter, 0)]:
        if len(guess) > 1:
            words &= ~index.bit(guess)
        elif guess not in tried:
            if words.bit_count() <= recent:
                if search is None and words.bit_count() <= TELLING:
                    search = Search(index, words, tried, budget)
                    index, words = search.index, search.everything
                if not (search and _idle(search, words, guess)):
                    pattern = "".join(c if c in tried else HIDDEN for c in game.pattern)
                    yield Turn(guess, tried, pattern, feel, search, words)
            budget.spend(index.length * (1 + index.size / 3000))
            words = index.family(words, guess, places)
            tried = tried | {guess}


def _idle(search: Search, words: int, letter: str) -> bool:
    """Whether all `words` have `letter` in the same places. Such a guess suits every kind."""
    return letter not in search.counts(words) and bool(words & search.having.get(letter, 0))
