"""The time of day, and the time that this invocation has left."""

import math
import time
from contextvars import ContextVar

DAY = 86_400

deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def now() -> float:
    return time.time()


def seconds_left() -> float:
    return deadline.get() - time.monotonic()


def iso(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
