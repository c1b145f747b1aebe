"""The gentle riddler: cheat for the guesser, but not so well that it shows.

It imagines a few beginners finishing the game from each family, and keeps the one in which they
do best. When the guesser is doing well and can afford it, it deals a miss all the same.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import log2
from random import Random

from riddler.games.peeveli import styles
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.replies import searches, shortlist
from riddler.games.peeveli.search import Budget, OutOfWork, Search

WORK = 400_000  # steps a move
BEGINNERS = 12
STREAK = 2  # hits in a row, after which a miss is due
DUE = 6  # how much more trouble, in misses, a miss that is due may bring
LOSS = 3  # what a beginner's loss counts for, in misses
ROOM = 0.25  # misses that a family twice the size is worth: it leaves more ways to be kind


def choose(game: Peeveli, letter: str) -> int:
    budget = Budget(WORK)
    replies = shortlist(game, letter, budget)
    hits = [reply for reply in replies if not reply.miss]
    if len(replies) == 1:
        return replies[0].places
    # Half of the allowance is kept for the misses that cannot be helped.
    can_spare = 2 * (game.misses + 1) <= game.settings.misses_allowed
    options = searches(replies if can_spare else hits, game.tried | {letter}, budget)
    if len(options) < 2:
        return hits[0].places
    miss_is_due = game.results[-STREAK:] == ["hit"] * STREAK
    bonus = {r: ROOM * log2(r.size) + (DUE if r.miss and miss_is_due else 0) for r in options}
    trouble = dict.fromkeys(options, 0.0)
    with suppress(OutOfWork):
        for order in _beginners(game, letter):
            misses = {r: r.miss + _play_out(search, order) for r, search in options.items()}
            for reply, count in misses.items():
                trouble[reply] += count + LOSS * (count > game.misses_left) - bonus[reply]
    return min(options, key=lambda reply: (trouble[reply], reply.miss)).places


def _beginners(game: Peeveli, letter: str) -> Iterator[list[str]]:
    """Orders of the untried letters: the best-known one, and the commonest first, more or less."""
    habit = styles.habit(game.index, game.vocabulary.alphabet)
    untried = [c for c in habit if c not in game.tried and c != letter]
    yield sorted(untried, key=lambda c: (styles.ENGLISH_ORDER + c).index(c))
    rng = Random(0)  # the same beginners every time, so the same reply
    for _ in range(BEGINNERS - 1):
        ranks = {c: rank * (0.5 + rng.random()) for rank, c in enumerate(untried, 3)}
        yield sorted(untried, key=ranks.__getitem__)


def _play_out(search: Search, order: list[str]) -> int:
    """The misses of a guesser who keeps to `order`, if every letter that can hit is let hit."""
    words, misses, pending = search.everything, 0, 0
    search.budget.spend(len(order) * (2 + search.index.size / 1000))
    for letter in order:
        if hits := words & search.having.get(letter, 0):
            words = search.families(hits, letter)[0][1]
            misses, pending = misses + pending, 0
        else:
            pending += 1  # it counts only if the word turns out not to be finished yet
    return misses
