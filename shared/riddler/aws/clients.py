"""botocore clients, made when first needed, whose calls end before the function does.

boto3 would add only its resource layer, and the time that takes to import.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import botocore.session
from botocore.config import Config
from botocore.exceptions import ClientError, ConnectionError, HTTPClientError, IncompleteReadError

from riddler import clock
from riddler.errors import Unavailable

CONNECT_SECONDS, READ_SECONDS, ATTEMPTS = 1, 2, 3
# An attempt is begun only if it, the longest pause after it (2 s) and the reply all still fit.
RESERVE_SECONDS = CONNECT_SECONDS + READ_SECONDS + 2 + 0.5

_PASSING_CODES = {
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "RequestThrottled",
    "RequestTimeout",
    "ThrottlingException",
}
_TRY_AGAIN = "Storage did not answer in time. Try again, with the same Idempotency-Key."

_clients: dict[str, Any] = {}
_lock = threading.Lock()


@cache
def session() -> botocore.session.Session:
    made = botocore.session.get_session()
    made.register("before-send", _check_deadline)
    return made


def client(service: str) -> Any:
    with _lock:
        if service not in _clients:
            _clients[service] = session().create_client(
                service,
                config=Config(
                    connect_timeout=CONNECT_SECONDS,
                    read_timeout=READ_SECONDS,
                    retries={"mode": "standard", "total_max_attempts": ATTEMPTS},
                    parameter_validation=False,  # mypy checks the calls, and AWS does again
                    tcp_keepalive=True,
                ),
            )
        return _clients[service]


def reset() -> None:
    """Forget the session and its clients, so that the next call reads the environment anew."""
    _clients.clear()
    session.cache_clear()


@contextmanager
def outages() -> Iterator[None]:
    """Turns the faults that are worth retrying into Unavailable."""
    try:
        yield
    except (ConnectionError, HTTPClientError, IncompleteReadError) as error:
        raise Unavailable(_TRY_AGAIN) from error
    except ClientError as error:
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        if status >= 500 or code(error) in _PASSING_CODES:
            raise Unavailable(_TRY_AGAIN) from error
        raise


def code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")


def _check_deadline(**_: object) -> None:
    if clock.seconds_left() < RESERVE_SECONDS:
        raise Unavailable(_TRY_AGAIN)
