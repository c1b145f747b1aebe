"""The cunning riddler: give the reply that will cost the guesser most.

It first looks for a loss that it can force whatever the guesser does. Failing that, it works out
how this guesser seems to play, and keeps the family in which such a guesser would miss most.
"""

from contextlib import suppress
from functools import cache
from math import log2

from riddler.games.peeveli import forecast
from riddler.games.peeveli.belief import infer
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.minimax import Minimax
from riddler.games.peeveli.replies import MOST_HITS, Reply, searches, shortlist
from riddler.games.peeveli.search import Budget, OutOfWork, Search
from riddler.games.peeveli.spelling import Feel, Oddness

WORK = 650_000  # steps a move
FEW = MOST_HITS  # up to this many candidates, minimax is run to the end whatever it costs
PROVABLE = 400  # in a larger family, a proof would seldom be finished
EFFORTS = (4, 12, 36, 108, 324)  # lines of play to follow in a forecast, round by round
ROOM = 0.1  # misses that a family twice the size is worth, in case the guesser surprises
DOUBT = 0.9  # misses that a forecast may be short by, for each halving of its effort
MOST_PAIRS = 45_000  # of neighbouring letters, to learn the language's spelling from
UNLIKELY = 0.05  # below this chance that the guesser lacks the list, odd words are not sought


def choose(game: Peeveli, letter: str) -> int:
    budget = Budget(WORK)
    replies = shortlist(game, letter, budget)
    if len(replies) == 1 or (replies[0].miss and not game.misses_left):
        return replies[0].places
    # The rule of thumb, which stands wherever the work runs out.
    replies.sort(key=lambda reply: reply.miss + 1.2 * log2(reply.size), reverse=True)
    tried, to_lose = game.tried | {letter}, game.misses_left + 1
    if game.candidates.bit_count() <= FEW:
        most = _guaranteed(replies, tried)
        replies = [reply for reply in replies if most[reply] == max(most.values())]
        if len(replies) == 1:
            return replies[0].places
    options = searches(replies, tried, budget)
    if len(options) < 2:
        return replies[0].places
    with budget.portion(0.5):
        for reply, search in options.items():
            if reply.size <= PROVABLE and Minimax(search).forces(
                search.everything, to_lose - reply.miss
            ):
                return reply.places
    return _costliest(game, letter, options, budget).places


def _guaranteed(replies: list[Reply], tried: set[str]) -> dict[Reply, int]:
    """For each reply, the misses that not even the best guesser could avoid."""
    return {
        reply: reply.miss + Minimax(search).most(search.everything)
        for reply, search in searches(replies, tried, Budget.unlimited()).items()
    }


def _costliest(game: Peeveli, letter: str, options: dict[Reply, Search], budget: Budget) -> Reply:
    """Forecast each option with ever more effort, and drop those that fall behind."""
    pairs = min(4000 + 100 * game.candidates.bit_count(), MOST_PAIRS)  # more for more words to rank
    try:
        feel = Feel(game.index, game.vocabulary.alphabet, pairs, budget)
        oddness = Oddness(feel, [c for c in feel.alphabet if c not in game.tried and c != letter])
    except OutOfWork:
        return next(iter(options))
    belief = infer(game, letter, feel, budget)
    knows = sum(belief.styles.values())
    enough = game.misses_left + 2  # a rare letter may promise many misses, but the game ends first

    @cache
    def unknowing(reply: Reply) -> float:
        if 1 - knows < UNLIKELY:
            return 0
        by_habit, by_spelling = oddness.of_family(options[reply])
        return belief.habit * min(by_habit, enough) + belief.spelling * min(by_spelling, enough)

    def cost(reply: Reply, effort: int) -> float:
        misses = reply.miss + ROOM * log2(reply.size) + unknowing(reply)
        for style, chance in belief.styles.items():
            misses += chance * forecast.knowing(options[reply], style, effort)
        return misses

    replies = list(options)
    costs = dict.fromkeys(replies, 0.0)
    with suppress(OutOfWork):
        for effort in EFFORTS:
            for reply in replies:
                costs[reply] = cost(reply, effort)
            best = max(costs[reply] for reply in replies)
            # A forecast that followed few of a family's lines may have passed over its hardest.
            doubt = {r: knows * DOUBT * log2(1 + 2 * r.size / effort) for r in replies}
            replies = [reply for reply in replies if costs[reply] + doubt[reply] >= best]
            replies.sort(key=costs.__getitem__, reverse=True)
            if len(replies) == 1:
                break
    return max(replies, key=costs.__getitem__)
