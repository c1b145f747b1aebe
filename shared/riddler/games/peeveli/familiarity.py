"""Which words people are likely to know, going by the shipped vocabularies."""

from functools import cache
from typing import NamedTuple

from riddler.games.peeveli.search import sample
from riddler.words import shipped
from riddler.words.index import Index

EVERYDAY_PART = {"en": "en-common", "fi": "fi"}  # of each language's dictionary
RECOGNISED = 0.25  # the share of a list that must be in a dictionary, for it to be that language

_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Familiar(NamedTuple):
    """Two sets of an index's words. What is in neither is *obscure*: a name, say, or jargon."""

    known: int  # in the language's dictionary
    everyday: int  # and in common use too


def language_of(index: Index) -> str | None:
    for language, everyday in EVERYDAY_PART.items():
        if _is(index, language) or _is(index, everyday):
            return language
    words = sample(index, index.everything, 40)
    matches = {
        language: sum(map(bool, map(_dictionary(language, index.length).bit, words)))
        for language in EVERYDAY_PART
    }
    likeliest = max(matches, key=matches.__getitem__)
    return likeliest if matches[likeliest] >= RECOGNISED * len(words) else None


def references(index: Index, language: str | None) -> tuple[str | None, str | None]:
    """The vocabularies in which to look up the known and the everyday words of `index`.

    None says that all of them are such. So it is in a language that has no dictionary here.
    """
    if language is None or _is(index, EVERYDAY_PART[language]):
        return None, None
    return None if _is(index, language) else language, EVERYDAY_PART[language]


def listed(index: Index, name: str | None) -> int:
    """The words of `index` that the vocabulary has too."""
    if name is None:
        return index.everything
    found = bytes(map(stock(name, index.length).__contains__, reversed(index.text.split())))
    return int(found.translate(_DIGITS), 2)


@cache
def stock(name: str, length: int) -> frozenset[str]:
    return frozenset(_dictionary(name, length).text.split())


def _is(index: Index, name: str) -> bool:
    return index.text == _dictionary(name, index.length).text


@cache
def _dictionary(name: str, length: int) -> Index:
    """Read past the vocabularies' cache, from which it would push a very large list in play."""
    file = shipped.LISTS / name / shipped.current()[name] / f"{length}.txt"
    return Index(length, file.read_bytes().decode() if file.exists() else "")
