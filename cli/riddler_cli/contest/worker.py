"""The process in which a student's guesser runs. It is given views and words, and never a game.

Run as a script, with the guesser's module and function as arguments. It answers each line of JSON
on its input with one on its output, and imports nothing of Riddler's.
"""

import inspect
import io
import json
import operator
import os
import queue
import random
import sys
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import IO, Any

LONGEST_TEXT = 2000


class Missing(Exception):
    """A slip on the command line, not a fault in the guesser."""


class Printed(io.BytesIO):
    """Keeps the first of what a guesser prints in a move, so that a loop of prints fills no memory.

    One serves all the moves, because a logging handler holds on to the stream that it first saw.
    """

    def write(self, data: Any) -> int:
        super().write(data[: max(4 * LONGEST_TEXT - self.tell(), 0)])
        return len(data)

    def fileno(self) -> int:
        return 1  # which leads nowhere

    def close(self) -> None:
        """Stays open when a stream over it is closed or dropped."""

    def stream(self) -> IO[str]:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", write_through=True)

    def take(self) -> str:
        text = self.getvalue().decode(errors="replace")
        self.seek(0)
        self.truncate()
        return text[:LONGEST_TEXT]


def main(module: str, name: str) -> None:
    # The pipes move aside, out of the way of the guesser's print() and input().
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    function, printed = None, Printed()
    words: list[str] = []
    while True:
        request = json.loads(requests.get())
        words = request.get("words", words)
        if "seed" in request:
            random.seed(request["seed"])
        sys.stdout, sys.stderr = printed.stream(), printed.stream()
        answer: dict[str, Any] = {}
        try:
            function = function or _load(module, name)
            if "view" in request:
                answer = _move(function(request["view"], list(words)))
        except Missing as error:
            answer = {"missing": str(error)}
        except BaseException as error:  # sys.exit() too
            answer = {"crash": _describe(error)[:LONGEST_TEXT]}
        answer["printed"] = printed.take()
        print(json.dumps(answer), file=answers, flush=True)


def _listen(source: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    for line in source:
        requests.put(line)
    os._exit(0)  # the arena is gone, even if it was killed while the guesser hangs


def _load(module: str, name: str) -> Callable[..., object]:
    path = Path(module)
    is_file = path.suffix == ".py" or path.name != module
    module = path.stem if is_file else module
    sys.path.insert(0, str(path.parent.resolve()))
    if module in sys.modules and (path.parent / f"{module}.py").is_file():
        del sys.modules[module]  # a student may well call a file random.py
    dotted = "." in module and path.suffix == ".py" and path.is_file()
    try:
        function = getattr(_run_file(path) if dotted else import_module(module), name, None)
    except ModuleNotFoundError as error:
        if f"{module}.".startswith(f"{error.name}."):
            raise Missing(f"There is no module {module} in {sys.path[0]}.") from None
        raise
    if not callable(function):
        raise Missing(f"The module {module} has no function {name}.")
    try:
        inspect.signature(function).bind("view", "words")
    except TypeError:
        return lambda view, words: function(view)
    found: Callable[..., object] = function
    return found


def _run_file(path: Path) -> ModuleType:
    """For a name such as bot.v2.py, which `import` would look for in a package."""
    loader = SourceFileLoader(path.stem.replace(".", "_"), str(path.resolve()))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _move(guess: Any) -> dict[str, Any]:
    if isinstance(guess, str):
        return {"guess": guess[:LONGEST_TEXT]}
    if isinstance(guess, bool | float):
        return {"guess": guess}
    try:
        return {"guess": max(min(operator.index(guess), 10**30), -(10**30))}  # NumPy's as well
    except TypeError:
        return {"illegal": "None" if guess is None else f"a {type(guess).__name__[:40]}"}


def _describe(error: BaseException) -> str:
    """The error, and the last line that it passed in the student's own folder."""
    vars(error).pop("__notes__", None)  # they would come last, in the error's place
    text = traceback.format_exception_only(error)[-1].strip()
    frames = traceback.extract_tb(error.__traceback__)
    places = [(Path(frame.filename), frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError):
        places.append((Path(error.filename or ""), error.lineno))
    own = [f" ({path.name}, line {line})" for path, line in places if _is_own(path)]
    return text + (own[-1] if own else "")


def _is_own(path: Path) -> bool:
    installed = "site-packages" in path.parts or path == Path(__file__)
    return path.is_relative_to(sys.path[0]) and not installed


if __name__ == "__main__":
    main(*sys.argv[1:])
