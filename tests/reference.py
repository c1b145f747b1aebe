"""Public word lists and vendors' samples, which lie beside the project and are no part of it."""

import os
from functools import cache
from pathlib import Path

import pytest

from riddler import Vocabulary

ROOT = Path(__file__).parent.parent
FOLDER = ROOT.parent / "shared"


def reference(name):
    """The path of a reference file. Skips the test where it is missing, unless it is required."""
    path = FOLDER / name
    if not path.exists():
        reason = f"needs ../shared/{name}"
        if os.environ.get("RIDDLER_REQUIRE_DATA") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    return path


@cache
def reference_vocabulary(name):
    return Vocabulary.of(reference(f"wordlists/{name}").read_text().split())
