"""Plays cunning against the simulated guessers, and records every choice that it had."""

from array import array
from random import Random
from typing import NamedTuple

from bench.peeveli_people import PEOPLE
from bench.peeveli_play import LARGE, SMALL, UNLIMITED, moves, start, word_list
from bench.peeveli_practice import PRACTICE
from bench.peeveli_regulars import REGULARS
from bench.peeveli_strangers import STRANGERS
from riddler.games.peeveli import cunning
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.guessers import GUESSERS, Guesser
from riddler.games.peeveli.judgement import KINDS, Judgement
from riddler.games.peeveli.survey import Choice
from riddler.words.vocabulary import Vocabulary
from training import crowd

LISTS = {SMALL: 66, "en": 20, "fi": 6, LARGE: 5, "en-common": 3}  # games in a hundred
LENGTHS = {3: 1, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 4, 10: 4, 11: 1, 12: 1, 14: 0.5}
EXPLORING = 0.1  # the share of replies that are drawn at random

# For each kind: its share of the games, and the guessers that play it beside the crowd.
CAST: dict[str, tuple[float, list[Guesser]]] = {
    "counts": (1, [GUESSERS["common"]]),
    "splits": (1, [GUESSERS["entropy"]]),
    "recites": (1, [GUESSERS["fixed"]]),
    "draws": (16, [GUESSERS["random"]]),
    "knows the list well": (
        10,
        [PRACTICE["analyst"], PEOPLE["vowels first"], STRANGERS["late thinker"]],
    ),
    "knows the list": (
        10,
        [PEOPLE["rough count"], STRANGERS["by the book"], STRANGERS["game show"]],
    ),
    "well read": (
        24,
        [
            *(PRACTICE[n] for n in ("gameshow", "hunch", "streaky", "wordler", "crossworder")),
            *(REGULARS[n] for n in ("crossworder", "word-gamer")),
        ],
    ),
    "everyday words": (
        17,
        [PEOPLE["everyday words"], *(REGULARS[n] for n in ("vowels-first", "game-show", "hunch"))],
    ),
    "half read": (5, [STRANGERS["half read"]]),
    "speller": (
        13,
        [PEOPLE["speller"], PRACTICE["speller"], PRACTICE["chunker"], REGULARS["speller"]],
    ),
    "has habits": (
        12,
        [PRACTICE["child"], PRACTICE["rote"], REGULARS["child"], REGULARS["tapper"]],
    ),
}


class Step(NamedTuple):
    scores: "array[float]"  # the evidence
    options: "array[float]"  # a row each: whether a miss, whether safe, forecasts, measures
    width: int  # how many options there were
    taken: int  # the option's number
    misses: int  # before the reply


class Record(NamedTuple):
    kind: int
    steps: list[Step]
    misses: int


_openings: dict[tuple[object, ...], Choice | int] = {}


def play(judge: Judgement | None, seed: int) -> Record:
    """One game until the word is out. With no judgement yet, the rule of thumb plays."""
    rng = Random(seed)
    (name,) = rng.choices(list(LISTS), list(LISTS.values()))
    (length,) = rng.choices(list(LENGTHS), list(LENGTHS.values()))
    (kind,) = rng.choices(list(CAST), [share for share, _ in CAST.values()])
    vocabulary = word_list(name)
    game = start(vocabulary, length=length, strategy="cunning", misses_allowed=UNLIMITED)
    steps = []
    for guess in moves(game, _cast(kind, vocabulary, length, rng), seed):
        if len(guess) > 1:
            game.guess(guess)
        elif isinstance(choice := _consider(game, guess), int):
            game.replay(guess, choice)
        else:
            places = [option.places for option in choice.options]
            reply = cunning.best(choice, judge, UNLIMITED) if judge else places[0]
            if rng.random() < EXPLORING:
                reply = rng.choice(places)
            steps.append(_step(choice, places.index(reply), game.misses))
            game.replay(guess, reply)
    return Record(KINDS.index(kind), steps, game.misses)


def _step(choice: Choice, taken: int, misses: int) -> Step:
    rows = array("f")
    for option in choice.options:
        rows.extend([not option.places, option.safe, *option.forecasts, *option.measures])
    return Step(array("f", choice.evidence.scores), rows, len(choice.options), taken, misses)


def _cast(kind: str, vocabulary: Vocabulary, length: int, rng: Random) -> Guesser:
    written = CAST[kind][1]
    from_crowd = vocabulary.name == "fi" or length > 10 or rng.random() < 2 / (2 + len(written))
    if kind in crowd.KINDS and from_crowd:
        return crowd.member(kind, vocabulary, length, rng)
    return rng.choice(written)


def _consider(game: Peeveli, letter: str) -> Choice | int:
    """The first moves are the dearest to consider, and many games share them."""
    if game.candidates.bit_count() < 150:
        return cunning.consider(game, letter)
    key = game.vocabulary.version, game.index.length, letter, *game.moves
    if key not in _openings:
        _openings[key] = cunning.consider(game, letter)
    return _openings[key]
