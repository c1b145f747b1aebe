"""What counts as a letter, and as the same letter."""

import unicodedata
from collections.abc import Iterable

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
LONGEST_WORD = 64

# The usual capitals of these are more than one character, which would change a word's length.
_SINGLE_CAPITALS = {"ß": "ẞ", "ΐ": "Ϊ", "ΰ": "Ϋ"}


def upper(text: str, *, dotted: bool = False) -> str:
    """`text` normalised and in capitals, one for each letter.

    `dotted` follows Turkish, where i and ı are two letters with the capitals İ and I.
    """
    if text.isascii() and not dotted:
        return text.upper()
    text = unicodedata.normalize("NFKC", text).replace("i\u0307", "İ")
    if dotted:
        text = text.replace("i", "İ")
    for small, capital in _SINGLE_CAPITALS.items():
        text = text.replace(small, capital).replace(capital + "\u0301", capital)
    capitals = text.upper()
    if len(capitals) != len(text):
        capitals = "".join(c.upper() if len(c.upper()) == 1 else c for c in text)
    return unicodedata.normalize("NFC", capitals)


def is_letter(character: str) -> bool:
    """Letters of any script, with the vowel signs that Hindi or Thai write as marks."""
    return unicodedata.category(character)[0] in "LM"


def alphabet_of(letters: Iterable[str]) -> str:
    """The distinct `letters` in order, with all of A to Z where the script is Latin."""
    found = set(letters)
    if any(unicodedata.name(letter, "").startswith("LATIN") for letter in found):
        found.update(LATIN)
    alphabet = "".join(sorted(found))
    return alphabet.replace("ÄÅÖ", "ÅÄÖ").replace("ÅÆØ", "ÆØÅ")  # as Nordic readers expect them
