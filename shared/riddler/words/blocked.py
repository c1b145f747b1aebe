"""The slurs and obscenities that the shipped lists leave out, and that an upload may."""

from functools import cache

from riddler.words.shipped import LISTS


@cache
def blocked_words() -> frozenset[str]:
    """English and Finnish words in capitals, with their inflections. Match whole words only."""
    return frozenset((LISTS / "blocked.txt").read_text(encoding="utf-8").split())
