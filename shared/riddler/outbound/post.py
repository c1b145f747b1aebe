"""One POST to a stranger's server, capped in time and in bytes read. It follows no redirect."""

import io
import socket
import ssl
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple

from riddler.outbound import guard

SECONDS = 15
MOST_BYTES = 32 * 1024

Connector = Callable[[tuple[str, int], float], socket.socket]


class Answer(NamedTuple):
    status: int | None
    error: str | None = None  # why there is no status
    retry_after: str = ""
    timed_out: bool = False

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


def post(
    url: str,
    headers: Mapping[str, str],
    body: bytes,
    *,
    allow_loopback: bool,
    resolve: guard.Resolver = guard.system_resolver,
    connect: Connector = socket.create_connection,
    seconds: float = SECONDS,
) -> Answer:
    """Connects to the very address that was checked, so DNS cannot change its mind in between."""
    deadline = time.monotonic() + seconds
    try:
        to = guard.target(url, allow_loopback=allow_loopback)
        asking = ThreadPoolExecutor(1)  # the resolver takes no timeout
        looked_up = asking.submit(guard.addresses, to, resolve, allow_loopback=allow_loopback)
        asking.shutdown(wait=False)
        found = looked_up.result(_left(deadline))
        with _open(to, found, connect, deadline) as connection:
            connection.settimeout(_left(deadline))
            connection.sendall(_head(to, headers, len(body)) + body)
            source: Any = _Capped(connection, deadline)
            response = HTTPResponse(source)
            response.begin()  # the status and headers; the body is never read
            return Answer(response.status, retry_after=response.getheader("Retry-After", ""))
    except guard.Refused as refusal:
        return Answer(None, f"refused: {refusal}")
    except TimeoutError:
        return Answer(None, f"no answer within {seconds:g} seconds", timed_out=True)
    except socket.gaierror:
        return Answer(None, "the host name does not resolve")
    except ssl.SSLError as error:
        return Answer(None, f"TLS failed: {error.reason}")
    except HTTPException:
        return Answer(None, "the answer was not HTTP, was cut short, or had too long a header")
    except OSError as error:
        return Answer(None, f"the connection failed: {error.strerror or type(error).__name__}")


def _open(to: guard.Target, found: list[str], connect: Connector, deadline: float) -> socket.socket:
    failure: OSError = socket.gaierror()
    for number, address in enumerate(found):
        try:
            plain = connect((address, to.port), _left(deadline) / min(len(found) - number, 2))
        except OSError as error:
            failure = error
            continue
        if not to.secure:
            return plain
        with plain:  # the TLS socket takes it over
            plain.settimeout(_left(deadline))
            return _tls().wrap_socket(plain, server_hostname=to.host)
    raise failure


def _head(to: guard.Target, headers: Mapping[str, str], length: int) -> bytes:
    host = f"[{to.host}]" if ":" in to.host else to.host
    if to.port != (443 if to.secure else 80):
        host += f":{to.port}"
    fields = {"Host": host, **headers, "Content-Length": length, "Connection": "close"}
    lines = [f"POST {to.path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode()


class _Capped(io.RawIOBase):
    """A socket's timeout is for each read, which lets a server drip bytes for ever. This is not."""

    def __init__(self, connection: socket.socket, deadline: float) -> None:
        self.connection, self.deadline, self.bytes_left = connection, deadline, MOST_BYTES

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.bytes_left <= 0:
            raise HTTPException
        self.connection.settimeout(_left(self.deadline))
        count = self.connection.recv_into(buffer, min(len(buffer), self.bytes_left))
        self.bytes_left -= count
        return count


def _left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
