"""The cunning riddler: give the reply that will cost the guesser most.

It first looks for a loss that it can force whatever the guesser does. Failing that, it works out
how this guesser seems to play, and keeps the family in which such a guesser would miss most.
"""

from math import exp, log1p
from operator import mul

from riddler.games.peeveli import judgement, prospects
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.judgement import LIST_KNOWERS, Judgement
from riddler.games.peeveli.minimax import Minimax
from riddler.games.peeveli.prospects import Prospect
from riddler.games.peeveli.search import Budget, OutOfWork
from riddler.games.peeveli.survey import Choice, Option, survey

WORK = 600_000  # steps a move
FEW = 12  # up to this many candidates, minimax is run to the end whatever it costs
PROVABLE = 400  # in a larger family, a proof would seldom be finished
SHORT_LIST = 200  # words of one length; any guesser is taken to know so few
CAUTION = 0.5  # above this chance that the guesser knows the list, no guarantee is given up
BLUR = 1.5  # misses by which a forecast may be off
SPARE = 0.1  # what a miss is worth that would come after the game is lost


def choose(game: Peeveli, letter: str) -> int:
    choice = consider(game, letter)
    if isinstance(choice, int):
        return choice
    return best(choice, judgement.shipped(), game.misses_left + 1)


def consider(game: Peeveli, letter: str) -> Choice | int:
    """What there is to choose from; or the places themselves, if no judgement is called for."""
    if not game.misses_left and game.index.family(game.candidates, letter, 0):
        return 0
    few, budget = game.candidates.bit_count() <= FEW, Budget(WORK)
    found = prospects.find(game, letter, Budget.unlimited() if few else budget)
    if isinstance(found, int):
        return found
    with budget.portion(0.3):
        for p in found:
            to_lose = game.misses_left + 1 - p.miss
            if p.size <= PROVABLE and Minimax(p.search).forces(p.words, to_lose):
                return p.places
    safe = _guaranteeing_most(found) if few else found
    if game.index.size <= SHORT_LIST:
        found = safe
    try:
        return survey(game, letter, found, safe, budget) if len(found) > 1 else safe[0].places
    except OutOfWork:
        return safe[0].places


def best(choice: Choice, judge: Judgement, to_lose: int) -> int:
    """The places of the option worth most.

    A miss that is guaranteed is given up only against a guesser who seems not to know the list.
    """
    belief = judge.belief(choice.evidence)
    cautious = sum(belief[: len(LIST_KNOWERS)]) > CAUTION

    def worth(option: Option) -> float:
        misses = [*option.forecasts, *judge.misses(belief, option.measures)]
        useful = (_useful(more + (not option.places), to_lose) for more in misses)
        return float(sum(map(mul, belief, useful)))

    options = [option for option in choice.options if option.safe or not cautious]
    return (max(options, key=worth) if len(options) > 1 else options[0]).places


def _guaranteeing_most(found: list[Prospect]) -> list[Prospect]:
    """Those that get the most misses from the best possible guesser."""
    misses = {p: p.miss + Minimax(p.search).most(p.words) for p in found}
    most = max(misses.values())
    return [p for p in found if misses[p] == most]


def _useful(misses: float, to_lose: int) -> float:
    """Rises with `misses`, but levels off where they are more than enough to end the game."""
    excess = BLUR * log1p(exp(min((misses - to_lose - 1) / BLUR, 100)))
    return misses - (1 - SPARE) * excess
