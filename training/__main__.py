"""Fit cunning's weights anew: play, fit, and play again with what was learnt. It needs torch."""

import argparse
import pickle
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import msgspec

from bench.peeveli_play import MissingList
from riddler.games.peeveli.judgement import WEIGHTS, Judgement
from riddler.games.peeveli.spelling import COUNTED
from training import fit, games, pairs

ROUNDS = (3000, 9000, 30_000, 55_000)  # games
FIRST_SEED = 1_000_000  # beyond every seed that the benchmarks use


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--rounds", type=int, nargs="+", default=ROUNDS, metavar="GAMES")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="by default the shipped weights")
    parser.add_argument(
        "--games",
        type=Path,
        metavar="FOLDER",
        help="keep each round's games here, and play no round that is here already",
    )
    given = parser.parse_args()
    if given.out == WEIGHTS:  # other weights are fitted to the pairs as they stand
        COUNTED.write_bytes(msgspec.json.encode(pairs.count()) + b"\n")
    records: list[games.Record] = []
    judge = None
    with Pool() as pool:  # before torch starts any thread
        for number, size in enumerate(given.rounds, 1):
            kept = given.games and given.games / f"round-{number}.pickle"
            if kept and kept.exists():
                played = pickle.loads(kept.read_bytes())
            else:
                seeds = range(FIRST_SEED * number, FIRST_SEED * number + size)
                try:
                    played = pool.map(partial(games.play, judge), seeds, chunksize=100)
                except MissingList as error:
                    parser.exit(1, f"{error}\n")
                if kept:
                    kept.parent.mkdir(parents=True, exist_ok=True)
                    kept.write_bytes(pickle.dumps(played))
            mean = sum(record.misses for record in played) / len(played)
            print(f"Round {number}: {len(played):,} games, {mean:.2f} misses a game", flush=True)
            records += played
            weights = fit.fit(records)
            judge = Judgement(weights)
            given.out.write_bytes(msgspec.json.encode(weights) + b"\n")


if __name__ == "__main__":
    main()
