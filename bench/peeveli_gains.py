"""How many more misses cunning gets than greedy, from each of a set of guessers."""

from collections.abc import Callable, Mapping
from functools import partial
from math import hypot
from multiprocessing import Pool
from statistics import mean, stdev

from bench.peeveli_play import SMALL, UNLIMITED, moves, start, word_list
from riddler.games.peeveli import cunning, forecast, greedy, styles
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.guessers import GUESSERS, Guesser
from riddler.games.peeveli.search import Budget, Search

LENGTHS = range(4, 11)
DETERMINISTIC = ("common", "entropy", "fixed")
BASELINES = {name: GUESSERS[name] for name in (*DETERMINISTIC, "random")}

Riddler = Callable[[Peeveli, str], int]


def largest(game: Peeveli, letter: str) -> int:
    return greedy.choose(game.index, game.candidates, letter)


def look_ahead(game: Peeveli, letter: str) -> int:
    """A yardstick: plays each of the six largest families out once against `common`."""

    def misses(places: int) -> int:
        family = game.index.family(game.candidates, letter, places)
        search = Search(game.index, family, game.tried, Budget.unlimited())
        return (not places) + forecast.hardest(search, search.everything, styles.counting, 1)

    return max(greedy.ranked(game.index.sizes(game.candidates, letter))[:6], key=misses)


RIDDLERS: dict[str, Riddler] = {
    "greedy": largest,
    "look-ahead": look_ahead,
    "cunning": cunning.choose,
}


def misses(guesser: Guesser, riddler: Riddler, run: int, words: str = SMALL) -> int:
    """Until the word is out, in one game of each length."""
    total = 0
    for length in LENGTHS:
        game = start(word_list(words), length=length, misses_allowed=UNLIMITED)
        for guess in moves(game, guesser, 100 * run + length):
            if len(guess) == 1 and guess not in game.tried:
                game.replay(guess, riddler(game, guess))
            else:
                game.guess(guess)  # every cheat but gentle answers these alike
        total += game.misses
    return total


def compare(
    guessers: Mapping[str, Guesser],
    runs: int,
    target: float = 0.25,
    prepare: Callable[[], None] | None = None,
    words: str = SMALL,
) -> None:
    """Print a table. `prepare` is called in each process that plays."""
    word_list(words)
    print(f"Misses until the word is out, {words}, summed over lengths 4 to 10, {runs} runs")
    print(f"  {'':16}" + "".join(f"{name:>12}" for name in RIDDLERS) + f"{'gain':>8}")
    totals, errors = [0.0] * len(RIDDLERS), [0.0] * len(RIDDLERS)
    with Pool(initializer=prepare) as pool:
        for name, guesser in guessers.items():
            seeds = range(1 if name in DETERMINISTIC else runs)
            played = [
                pool.map(partial(misses, guesser, riddler, words=words), seeds)
                for riddler in RIDDLERS.values()
            ]
            _print_row(name, [mean(counts) for counts in played])
            for column, counts in enumerate(played):
                totals[column] += mean(counts)
                if len(counts) > 1:
                    errors[column] = hypot(errors[column], stdev(counts) / len(counts) ** 0.5)
    _print_row("in all", totals)
    ratio = totals[-1] / totals[0]
    error = ratio * hypot(errors[0] / totals[0], errors[-1] / totals[-1])
    print(f"  The gain's standard error is {error:.1%}. The target in all is {target:.0%}.")


def _print_row(name: str, means: list[float]) -> None:
    cells = "".join(f"{each:12.1f}" for each in means)
    print(f"  {name:16}{cells}{means[-1] / means[0] - 1:8.1%}", flush=True)
