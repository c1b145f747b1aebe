"""A student's guesser, kept in a process of its own: it can crash or hang, and cannot see the game.

This guards against slips and peeking. It is no sandbox: the code runs with the user's own rights.
"""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from riddler.errors import InvalidOption, quote

LOAD_SECONDS = 30  # for importing, which may be slow without being wrong
LONGEST_ANSWER = 2**16


class Forfeit(Exception):
    """The guesser loses this game. `kind` says for what, and the message how."""

    def __init__(self, kind: str, detail: str, printed: str = "") -> None:
        super().__init__(detail)
        self.kind = kind
        self.printed = printed  # during the move that lost


class Student:
    def __init__(self, name: str, timeout: float) -> None:
        module, _, function = name.rpartition(":")
        if not (module and function.isidentifier()):
            raise InvalidOption(f"{quote(name)} is not module:function, as in my_bot:guess.")
        self.printed = ""  # during the latest move
        self._command = [sys.executable, "-P", Path(__file__).with_name("worker.py")]
        self._command += [module, function]
        self._timeout = timeout
        self._waiter = ThreadPoolExecutor(1)  # a pipe cannot be read with a time limit everywhere
        self._process: subprocess.Popen[bytes] | None = None
        self._words: Sequence[str] | None = None  # those that the process has
        self._unloadable: Forfeit | None = None

    def load(self) -> None:
        """Raises for a name that is not found. A module that fails to load loses every game."""
        if self._process or self._unloadable:
            return
        secrets = ("RIDDLER_", "AWS_")
        environment = {name: v for name, v in os.environ.items() if not name.startswith(secrets)}
        self._words = None
        self._process = subprocess.Popen(
            list(map(str, self._command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | {"PYTHONHASHSEED": "0"},  # so that a seed repeats the order of sets
            start_new_session=True,
        )
        try:
            self._ask({}, max(LOAD_SECONDS, self._timeout))
        except Forfeit as forfeit:
            self._unloadable = Forfeit(forfeit.kind, f"on import, {forfeit}", forfeit.printed)

    def guess(self, view: Mapping[str, Any], words: Sequence[str], seed: int) -> object:
        self.load()
        if self._unloadable:
            raise self._unloadable.with_traceback(None)
        request = {"view": view, "seed": seed} | ({} if words is self._words else {"words": words})
        self._words = words
        return self._ask(request, self._timeout).get("guess")

    def close(self) -> None:
        self._end()
        self._waiter.shutdown()

    def _ask(self, request: object, seconds: float) -> dict[str, Any]:
        assert self._process
        self.printed = ""
        try:
            answer = self._waiter.submit(_exchange, self._process, request).result(seconds)
        except TimeoutError:
            self._end()
            raise Forfeit("hung", f"no answer in {seconds:g} s") from None
        if answer is None:
            self._end()
            raise Forfeit("crashed", "its process ended")
        self.printed = str(answer.get("printed", ""))
        if "missing" in answer:
            raise InvalidOption(str(answer["missing"]))
        if "crash" in answer:
            raise Forfeit("crashed", str(answer["crash"]), self.printed)
        if "illegal" in answer:
            detail = f"it returned {answer['illegal']}, which is no guess"
            raise Forfeit("illegal", detail, self.printed)
        return answer

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                if hasattr(os, "killpg"):  # with any processes that it has started
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()


def _exchange(process: "subprocess.Popen[bytes]", request: object) -> dict[str, Any] | None:
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()
        answer = json.loads(process.stdout.readline(LONGEST_ANSWER))
    except (OSError, ValueError):
        return None
    return answer if isinstance(answer, dict) else None
