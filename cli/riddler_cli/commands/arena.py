"""riddler arena"""

import secrets
from contextlib import ExitStack
from itertools import product
from typing import TYPE_CHECKING, Any, get_args

import click

from riddler.games.base import Strategy
from riddler_cli import options as common
from riddler_cli.game_commands import PerGame, with_own_words
from riddler_cli.terminal import INTERRUPTED, console, counted, plain, say, table, text

if TYPE_CHECKING:
    from rich.progress import Progress

    from riddler_cli.contest.tally import Tally

STRATEGIES = get_args(Strategy)


@click.command(cls=PerGame, leave_out=("strategy", "secret", "testing"))
@click.option(
    "-g",
    "--guesser",
    "names",
    multiple=True,
    metavar="NAME",
    help="A built-in guesser, or module:function. Repeat it for more. Left out, all built-in ones.",
)
@click.option(
    "-s",
    "--strategy",
    "strategies",
    multiple=True,
    type=click.Choice(STRATEGIES, case_sensitive=False),
    help="A riddler. Repeat it for more. Left out, all of them.",
)
@click.option("-n", "--games", type=click.IntRange(1), default=20, help="For each pairing.")
@click.option("--seed", type=int, help="The same seed gives the same games.")
@common.timeout
def arena(
    game: str,
    options: dict[str, Any],
    names: tuple[str, ...],
    strategies: tuple[str, ...],
    games: int,
    seed: int | None,
    timeout: float,
) -> None:
    """Play guessers against riddlers, and rank them.

    A guesser that crashes, hangs, loops or makes an illegal move forfeits that game.
    """
    from riddler_cli.contest.guessers import built_in, enlisted
    from riddler_cli.contest.tally import Tally

    seed = secrets.randbelow(10**9) if seed is None else seed
    names = tuple(dict.fromkeys(names or built_in(game)))
    strategies = tuple(dict.fromkeys(strategies or STRATEGIES))
    options = with_own_words(options)
    tallies = [Tally(name, strategy) for strategy, name in product(strategies, names)]
    told = set()
    try:
        with ExitStack() as exits:
            guessers = {name: exits.enter_context(enlisted(game, name, timeout)) for name in names}
            progress = exits.enter_context(_progress())
            bar = progress.add_task("", total=games * len(tallies))
            # Round by round, so that a run that is cut short still compares like with like.
            for number, tally in ((n, tally) for n in range(games) for tally in tallies):
                progress.update(bar, description=plain(f"{tally.guesser} v {tally.strategy}"))
                forfeit = tally.play(game, options, guessers[tally.guesser], f"{seed} {number}")
                if forfeit and (tally.guesser, forfeit.kind) not in told:
                    told.add((tally.guesser, forfeit.kind))
                    note = f"{tally.guesser} forfeits a game ({forfeit.kind}): {forfeit}"
                    progress.console.print(text((note, "yellow")), soft_wrap=True)
                progress.advance(bar)
    except KeyboardInterrupt:
        _report(game, tallies, f"Stopped early; --seed {seed}.")
        raise SystemExit(INTERRUPTED) from None
    _report(game, tallies, f"{counted(games, 'game')} for each pairing; --seed {seed}.")


def _progress() -> "Progress":
    from rich import progress

    errors = console(stderr=True)
    return progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )


def _report(game: str, tallies: list["Tally"], note: str) -> None:
    from riddler_cli.boards import board_for

    cost = board_for(game).cost
    played = [tally for tally in tallies if tally.played]
    played.sort(key=lambda tally: (STRATEGIES.index(tally.strategy), tally.rank()))
    table(
        ("Guesser", "Riddler", ">Won", ">Rate", f">{cost.title()}", ">Most", ">ms", "Forfeits"),
        [tally.row() for tally in played],
    )
    say((f"{cost.title()}: the mean in won games. ms: one game, the riddler included.", "dim"))
    say((note, "dim"))
