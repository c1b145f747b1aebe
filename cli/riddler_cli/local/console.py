"""What the local stack tells the person who runs it."""

import sys
import time
from contextlib import suppress

_said: dict[str, float] = {}


def warn(message: str) -> None:
    """At most once a minute for the same message: a full disk fails every write."""
    if time.monotonic() - _said.get(message, -60) >= 60:
        _said[message] = time.monotonic()
        with suppress(OSError):  # the output may go to that same disk
            print(f"riddler: {message}", file=sys.stderr, flush=True)
