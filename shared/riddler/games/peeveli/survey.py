"""Lays out a choice for cunning to judge: what is known of the guesser, and of each family."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

from riddler.games.peeveli import evidence, forecast, language
from riddler.games.peeveli.evidence import Evidence
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.measures import Surveyor
from riddler.games.peeveli.prospects import Prospect
from riddler.games.peeveli.search import Budget, OutOfWork
from riddler.games.peeveli.styles import PROGRAMS, Style

# How many families are weighed. The miss always is.
LARGEST = 5
LARGEST_FOR_PROGRAMS = 10  # among MANY candidates, a middling family may hide the hardest word
MANY = 150
ODDEST = 4
EFFORTS = (60, 250, 750, 2500)  # lines of play to follow against a program, round by round


class Option(NamedTuple):
    places: int
    safe: bool  # unless another is proved to get more misses from perfect play
    forecasts: list[int]  # the misses to come from each of the PROGRAMS
    measures: list[float]


class Choice(NamedTuple):
    evidence: Evidence
    options: list[Option]


def survey(
    game: Peeveli, letter: str, found: list[Prospect], safe: list[Prospect], budget: Budget
) -> Choice:
    """The first option is the first of `safe`. Raises OutOfWork if not even that is measured."""
    learnt = language.of(game.index, game.vocabulary.alphabet)
    seen = evidence.gather(game, letter, learnt, budget)
    surveyor = Surveyor(learnt, game.tried | {letter}, budget)
    largest = (
        LARGEST_FOR_PROGRAMS if seen.programs and game.candidates.bit_count() > MANY else LARGEST
    )
    wanted = [*found[:largest], *(p for p in found if p.miss)]
    if len(found) > largest and found[0].search is found[1].search:
        oddest = surveyor.oddest(found[0].search, letter)[:ODDEST]
        wanted += [p for p in found if p.places in oddest]

    def option(p: Prospect) -> Option:
        return Option(p.places, p in safe, [0] * len(PROGRAMS), surveyor.measure(p.search, p.words))

    options = {safe[0]: option(safe[0])}
    with suppress(OutOfWork):
        for prospect in wanted:
            if prospect not in options:
                options[prospect] = option(prospect)
        _forecast(options, seen.programs)
    return Choice(seen, list(options.values()))


def _forecast(options: dict[Prospect, Option], programs: list[Style]) -> None:
    """Raise the options' forecasts round by round, for as long as the work lasts."""
    total = sum(forecast.promise(p.size, p.miss) for p in options)
    for effort, style in product(EFFORTS, programs):
        kind = PROGRAMS.index(style)
        for p, option in options.items():
            share = effort * forecast.promise(p.size, p.miss) / total
            if effort == EFFORTS[0] or share > 2:
                option.forecasts[kind] = forecast.hardest(
                    p.search, p.words, style, share, least=option.forecasts[kind]
                )
