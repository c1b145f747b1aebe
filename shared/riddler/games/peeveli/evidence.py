"""What the guesses so far give away about the guesser.

Each letter is scored by how likely it was under several ways of choosing one. The scores are added
up for the opening and for the rest of the game apart, since people open by habit and think later.
A third sum lets old guesses fade.
"""

from collections.abc import Iterator, Mapping
from math import log
from typing import NamedTuple

from riddler.games.peeveli import styles
from riddler.games.peeveli.familiarity import Familiar
from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.language import Language
from riddler.games.peeveli.options import HIDDEN
from riddler.games.peeveli.search import Budget, Search
from riddler.games.peeveli.styles import ENGLISH_ORDER, PROGRAMS, Style

TELLING = 12_000  # more candidates than this cost too much to count, and are like the language
OPENING = 0.3  # the share of the word that shows when the opening is over
BLUNDER = 0.004  # the chance of a letter that a way of choosing cannot explain
MACHINE_BLUNDER = 0.0001  # the same for a program that draws its letters by their counts
VOWELS = "AEIOU"
WAYS = 13  # that `_chances` tells apart


class Evidence(NamedTuple):
    scores: list[float]
    programs: list[Style]  # those that would have played just so


class Turn(NamedTuple):
    letter: str
    tried: set[str]
    pattern: str
    words: int
    search: Search | None  # none among more than TELLING
    familiar: Familiar


def gather(game: Peeveli, letter: str, language: Language, budget: Budget) -> Evidence:
    """From the moves of `game`, and now `letter`. There must be several candidates."""
    opening, later, latest = ([0.0] * (WAYS + 1) for _ in range(3))
    whole_words = any(len(guess) > 1 for guess in game.tried)
    possible = [] if whole_words else list(PROGRAMS)
    programs: list[Style] = []  # none is believed in unless every turn was looked at
    with budget.portion(0.4):
        for turn in _turns(game, letter, language, budget):
            budget.spend(len(language.feel.alphabet) * (20 + turn.words.bit_length() / 1000))
            possible = [style for style in possible if _follows(style, turn)]
            logs = list(map(log, _chances(turn, language)))
            mean = sum(logs) / WAYS
            stage = (
                opening if turn.pattern.count(HIDDEN) > (1 - OPENING) * len(turn.pattern) else later
            )
            for way, score in enumerate([*(each - mean for each in logs), 1]):
                stage[way] += score
                latest[way] = latest[way] / 2 + score
        programs = possible
    marks = [whole_words, *(style in programs for style in PROGRAMS)]
    return Evidence([*opening, *later, *latest, *map(float, marks)], programs)


def _chances(turn: Turn, language: Language) -> list[float]:
    letter, feel, words = turn.letter, language.feel, turn.words
    usual = feel.suggests(HIDDEN * 3, turn.tried)
    spelt = feel.suggests(turn.pattern, turn.tried)
    by_habit, by_spelling = _drawn(letter, usual, 1.5), _drawn(letter, spelt, 3)
    stocks = words, words & turn.familiar.known, words & turn.familiar.everyday
    counts = {s: _counts(turn.search, s, turn.tried) if turn.search else usual for s in set(stocks)}
    listed, known, everyday = (counts[stock] for stock in stocks)
    at_a_loss = (by_habit + by_spelling) / 2
    vowels = set(VOWELS) - turn.tried
    hunting = vowels and set(VOWELS).isdisjoint(turn.pattern)
    people = [
        1 / len(usual),
        by_habit,
        by_spelling,
        _recited(letter, ENGLISH_ORDER, turn.tried),
        _recited(letter, VOWELS, turn.tried) if vowels else by_habit,
        (letter in vowels) / len(vowels) if hunting else by_habit,
        *(_drawn(letter, listed, keenness) for keenness in (1, 12, 60)),
        _drawn(letter, known, 3) if known else at_a_loss,
        _drawn(letter, known, 12) if known else at_a_loss,
        _drawn(letter, everyday, 4) if everyday else at_a_loss,
    ]
    return [*(chance + BLUNDER for chance in people), _drawn(letter, listed, 4) + MACHINE_BLUNDER]


def _counts(search: Search, words: int, tried: set[str]) -> dict[str, int]:
    return {
        letter: having.bit_count()
        for letter, anywhere in search.having.items()
        if letter not in tried and (having := words & anywhere)
    }


def _drawn(letter: str, weights: Mapping[str, float], keenness: float) -> float:
    """The keener the guesser, the surer to draw the letter of most weight."""
    if letter not in weights:
        return 0
    most = max(weights.values())
    total = sum([(weight / most) ** keenness for weight in weights.values()])
    return float((weights[letter] / most) ** keenness / total)


def _recited(letter: str, order: str, tried: set[str]) -> float:
    """The chance of `letter` from someone who keeps to `order` half of the time."""
    left = [each for each in order if each not in tried]
    return 0.5 ** (1 + left.index(letter)) if letter in left else 0


def _follows(style: Style, turn: Turn) -> bool:
    if turn.search:
        return styles.follows(style, turn.search, turn.words, turn.letter)
    return style is not styles.reciting or _recited(turn.letter, ENGLISH_ORDER, turn.tried) == 0.5


def _turns(game: Peeveli, letter: str, language: Language, budget: Budget) -> Iterator[Turn]:
    """The letters guessed, each in the position that it was guessed in."""
    index, words, search, tiers = game.index, game.index.everything, None, Familiar(0, 0)
    tried: set[str] = set()
    for guess, places in [*((str(move.guess), move.reply) for move in game.moves), (letter, 0)]:
        if len(guess) > 1:
            words &= ~index.bit(guess)
        elif guess not in tried:
            if search is None and (size := words.bit_count()) <= TELLING:
                budget.spend(size * index.length * (0.2 + len(language.feel.alphabet) / 200))
                search = Search(index, words, tried, Budget.unlimited())
                search.budget = budget
                index, words = search.index, search.everything
                tiers = language.familiar(index)
            pattern = "".join(c if c in tried else HIDDEN for c in game.pattern)
            yield Turn(guess, tried, pattern, words, search, tiers)
            budget.spend(index.length * (1 + index.size / 3000))
            words = index.family(words, guess, places)
            tried = tried | {guess}
