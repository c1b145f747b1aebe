"""How large an uploaded word list may be."""

from collections.abc import Iterable
from itertools import islice

from riddler.errors import TooLarge

MEGABYTE = 2**20
MOST_SENT = 4 * MEGABYTE
MOST_UNPACKED = 20 * MEGABYTE
MOST_WORDS = 1_000_000
# Repeats and what is left out are no words, but they cost time and memory too.
MOST_ENTRIES = 2 * MOST_WORDS
# More than the largest file can fill: only JSON, which need not write its empty cells, gets here.
MOST_CELLS = 5 * MOST_WORDS


def check_entries(count: int) -> None:
    if count > MOST_ENTRIES:
        raise TooLarge(
            f"The list has more than {MOST_ENTRIES:,} lines or entries, counting repeats. "
            f"A vocabulary holds at most {MOST_WORDS:,} words."
        )


def bounded(entries: Iterable[str]) -> list[str]:
    """`entries` as a list, refused as soon as there are too many."""
    taken = list(islice(entries, MOST_ENTRIES + 1))
    check_entries(len(taken))
    return taken
