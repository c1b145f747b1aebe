"""How people and programs guess, and which way the guesser of a game seems to.

A *style* is a way of guessing for someone who knows the word list: it gives the useful letters
their chances of being next. An *unknowing* guesser has only a habit, an order of letters.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from math import fsum, log2
from typing import NamedTuple

from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.search import Budget, Search, sample
from riddler.words.index import Index

Style = Callable[[Search, int], dict[str, float]]

ENGLISH_ORDER = "ETAOINSHRDLCUMWFGYPBVKJXQZ"
TELLING = 3000  # a guess among more candidates than this costs too much to explain
SLIP = 0.03  # the chance that a guesser plays a given letter out of style
BLUNDER = 0.001  # and that one who knows the list plays a letter that no candidate has
NEGLIGIBLE = 0.1  # of the likeliest style's odds


def counting(search: Search, words: int) -> dict[str, float]:
    """The letter that most candidates have."""
    return {next(iter(search.counts(words))): 1}


def splitting(search: Search, words: int) -> dict[str, float]:
    """Of the commonest letters, the one that leaves least to learn."""

    def left_to_learn(letter: str) -> float:
        return fsum(size * log2(size) for size, _, _ in search.families(words, letter))

    return {min(sorted(islice(search.counts(words), 6)), key=left_to_learn): 1}


def reciting(search: Search, words: int) -> dict[str, float]:
    """The first letter of the well-known English order that is still of use."""
    counts = search.counts(words)
    return {next(letter for letter in (*ENGLISH_ORDER, *counts) if letter in counts): 1}


def estimating(search: Search, words: int) -> dict[str, float]:
    """One of the commoner letters, by feel."""
    weights = {letter: count**4 for letter, count in islice(search.counts(words).items(), 8)}
    total = sum(weights.values())
    return {letter: weight / total for letter, weight in weights.items()}


class Belief(NamedTuple):
    """Chances that add up to one."""

    styles: dict[Style, float]
    unknowing: float


def infer(game: Peeveli, letter: str, habit: list[str], budget: Budget) -> Belief:
    """What kind of guesser this is, by Bayes' rule over the guesses so far and `letter`."""
    odds: dict[Style, float] = {counting: 1, splitting: 1, reciting: 1, estimating: 1}
    unknowing = 0.5
    with budget.portion(0.4):
        for guess, tried, search, words in _history(game, letter, budget):
            recited = guess == next((c for c in ENGLISH_ORDER if c not in tried), None)
            rank = sum(c not in tried for c in habit[: habit.index(guess)])
            by_habit = 0.25 * 0.75**rank
            slip = SLIP
            if search is None:  # among so many, every letter is of use and habit is a fair guide
                chances = {**dict.fromkeys(odds, by_habit if rank else 1), reciting: recited}
            elif guess in search.counts(words):
                chances = {style: style(search, words).get(guess, 0) for style in odds}
            elif words & search.having.get(guess, 0):
                continue  # a letter that is sure to hit suits every style
            else:
                chances, slip = dict.fromkeys(odds, 0), BLUNDER
            odds = {style: odds[style] * (chances[style] + slip) for style in odds}
            unknowing *= (0.7 if recited else by_habit) + SLIP
    least = NEGLIGIBLE * max(unknowing, *odds.values())
    odds = {style: odd for style, odd in odds.items() if odd >= least}
    total = unknowing + sum(odds.values())
    return Belief({style: odd / total for style, odd in odds.items()}, unknowing / total)


def habit(index: Index, alphabet: str) -> list[str]:
    """`alphabet` as someone with a feel for the language would order it: commonest first."""
    counts = Counter("".join(sample(index, index.everything, 500)))
    return sorted(alphabet, key=lambda letter: -counts[letter])


def _history(
    game: Peeveli, letter: str, budget: Budget
) -> Iterator[tuple[str, set[str], Search | None, int]]:
    """Each letter guessed, with the letters tried and the candidates left at the time."""
    index, words, search = game.index, game.index.everything, None
    tried: set[str] = set()
    for guess, places in [*((str(move.guess), move.reply) for move in game.moves), (letter, 0)]:
        if len(guess) > 1:
            words &= ~index.bit(guess)
        elif guess not in tried:
            if search is None and words.bit_count() <= TELLING:
                search = Search(index, words, tried, budget)
                index, words = search.index, search.everything
            yield guess, tried, search, words
            budget.spend(index.length * (1 + index.size / 3000))
            words = index.family(words, guess, places)
            tried = tried | {guess}
