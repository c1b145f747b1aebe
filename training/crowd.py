"""A crowd of guessers, each put together by chance from an opening, a memory and a way to think.

None is exactly like another, or knows exactly a shipped vocabulary, so what is learnt from them
does not rest on any one guesser's quirks. They play in any language.
"""

from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import Any

from riddler.games.peeveli import familiarity, knowledge, spelling, styles
from riddler.games.peeveli.guessers import Guesser
from riddler.games.peeveli.options import HIDDEN
from riddler.games.peeveli.search import sample
from riddler.words.vocabulary import Vocabulary

View = Mapping[str, Any]

# For each kind, the range of its chance to know an everyday, a known and an obscure word.
MEMORIES = {
    "well read": ((0.95, 1), (0.6, 1), (0, 0.25)),
    "everyday words": ((0.6, 1), (0, 0.3), (0, 0.08)),
    "half read": ((0.4, 0.9), (0.3, 0.8), (0.2, 0.7)),
}
KINDS = ("knows the list well", "knows the list", *MEMORIES, "speller", "has habits")


def member(kind: str, vocabulary: Vocabulary, length: int, rng: Random) -> Guesser:
    opens = _opening(_order(vocabulary, length, rng), rng)
    gropes = _habit(_order(vocabulary, length, rng), rng)
    if kind == "speller" or (kind != "has habits" and rng.random() < 0.5):
        gropes = _spelling(vocabulary, rng)
    memory = _memory(kind, vocabulary, length, rng.randrange(8)) if kind in MEMORIES else vocabulary
    thinks = _thinking(kind == "knows the list well", rng)
    lapse = rng.choice([0, 0, 0.05, 0.15, 0.3] if kind in MEMORIES else [0, 0, 0, 0.05])

    def guess(view: View, vocabulary: Vocabulary, rng: Random) -> str:
        if letter := opens(view):
            return letter
        if kind not in ("speller", "has habits") and rng.random() >= lapse:
            known = knowledge.read(view, memory)
            if known.candidates:
                return thinks(known, rng)
        return gropes(view, vocabulary, rng)

    return guess


def _order(vocabulary: Vocabulary, length: int, rng: Random) -> list[str]:
    """Someone's idea of which letters are common."""
    order = styles.habit(vocabulary.index(length), vocabulary.alphabet)
    if len(order) == len(styles.ENGLISH_ORDER) and rng.random() < 0.6:
        order = list(styles.ENGLISH_ORDER)
    blur = rng.choice([0, 0.1, 0.2, 0.3])
    ranks = {letter: rank * rng.lognormvariate(0, blur) for rank, letter in enumerate(order, 4)}
    return sorted(order, key=ranks.__getitem__)


def _opening(order: list[str], rng: Random) -> Callable[[View], str | None]:
    """Favourite letters, played until they run out or enough of the word shows."""
    vowels = rng.choice(["AEIOU", "EAOIU", "EAIOU", "".join(rng.sample("AEIOU", 5))])
    pet = rng.sample(order[:10], rng.randint(1, 5))
    letters = rng.choice(["", "", vowels, vowels, vowels, pet, order[: rng.randint(2, 12)]])
    enough = rng.choice([0.01, 0.01, 0.2, 0.3, 0.4, 0.5])

    def opens(view: View) -> str | None:
        shown = 1 - view["pattern"].count(HIDDEN) / len(view["pattern"])
        tried = _tried(view)
        return next((c for c in letters if c not in tried), None) if shown < enough else None

    return opens


def _habit(order: list[str], rng: Random) -> Guesser:
    firmness = rng.choice([20, 1.5, 0.8, 0.4, 0.2, 0.1])

    def guess(view: View, vocabulary: Vocabulary, rng: Random) -> str:
        tried = _tried(view)
        untried = [letter for letter in order if letter not in tried]
        return untried[int(rng.expovariate(firmness)) % len(untried)]

    return guess


def _spelling(vocabulary: Vocabulary, rng: Random) -> Guesser:
    """Its feel comes from the list's words of one length, so it is not quite the riddler's."""
    feel = _feel(vocabulary, rng.randrange(5, 10))
    blur = rng.choice([0.05, 0.2, 0.4, 0.7])

    def guess(view: View, vocabulary: Vocabulary, rng: Random) -> str:
        weights = feel.suggests(view["pattern"], _tried(view))
        return max(weights, key=lambda letter: weights[letter] * rng.lognormvariate(0, blur))

    return guess


@cache
def _feel(vocabulary: Vocabulary, length: int) -> spelling.Feel:
    return spelling.Feel(spelling.sampled(vocabulary.index(length)), vocabulary.alphabet)


def _thinking(sharp: bool, rng: Random) -> Callable[[knowledge.Knowledge, Random], str]:
    blur = rng.choice([0, 0, 0.05] if sharp else [0.15, 0.3, 0.5])
    recalled = None if sharp else rng.choice([None, None, None, 1, 4, 12])
    ties = rng.choice([1e-6, -1e-6])

    def think(known: knowledge.Knowledge, rng: Random) -> str:
        counts = known.counts()
        if recalled:
            words = rng.choices(sample(known.index, known.candidates, 60), k=recalled)
            return max(counts, key=lambda c: (sum(c in word for word in words), counts[c]))
        return max(counts, key=lambda c: counts[c] * rng.lognormvariate(0, blur) + ties * ord(c))

    return think


@cache
def _memory(kind: str, vocabulary: Vocabulary, length: int, seed: int) -> Vocabulary:
    """Some words of the list, and some of the dictionary that the list lacks."""
    rng, index = Random(f"{kind} {seed}"), vocabulary.index(length)
    everyday_chance, known_chance, obscure_chance = (rng.uniform(*span) for span in MEMORIES[kind])
    chances = dict.fromkeys(index.text.split(), obscure_chance)
    if name := familiarity.language_of(index):
        everyday = familiarity.stock(familiarity.EVERYDAY_PART[name], length)
        for word in sorted(familiarity.stock(name, length)):
            chances[word] = everyday_chance if word in everyday else known_chance
    return Vocabulary.of(word for word, chance in chances.items() if rng.random() < chance)


def _tried(view: View) -> set[str]:
    return {move["guess"] for move in view["guesses"]}
