"""Name look-ups that cannot hold up a call, the other look-ups or the exit of the process."""

import asyncio
import socket
import threading
import time
from contextlib import suppress
from ipaddress import ip_address

from quoth.errors import NetworkError
from quoth.net.address import Address

# getaddrinfo does not tell the TTL; browsers keep such answers for a minute.
KEEP_SECONDS = 60
KEEP_NAMES = 1024
# A look-up cannot be cancelled, so a dead resolver would otherwise pile up threads.
MAX_PENDING = 256

Answer = tuple[Address, ...] | OSError


class LookupFailed(NetworkError):
    def __init__(self, host: str, *, is_transient: bool) -> None:
        if is_transient:
            super().__init__(
                f"The name {host} could not be looked up: DNS is not answering", "Check the network connection."
            )
        else:
            super().__init__(f"The name {host} was not found in DNS", "Check its spelling, and the network connection.")
        self.is_transient = is_transient


class Resolver:
    def __init__(self) -> None:
        self._pending: dict[str, asyncio.Future[Answer]] = {}
        self._known: dict[str, tuple[float, tuple[Address, ...]]] = {}

    async def resolve(self, host: str) -> tuple[Address, ...]:
        expires, addresses = self._known.get(host, (0, ()))
        if expires > time.monotonic():
            return addresses
        if host not in self._pending:
            if len(self._pending) >= MAX_PENDING:
                raise LookupFailed(host, is_transient=True)
            loop = asyncio.get_running_loop()
            self._pending[host] = loop.create_future()
            threading.Thread(target=self._look_up, args=(loop, host), daemon=True).start()
        answer = await asyncio.shield(self._pending[host])
        if isinstance(answer, OSError):
            raise LookupFailed(host, is_transient=answer.errno == socket.EAI_AGAIN)
        return answer

    def _look_up(self, loop: asyncio.AbstractEventLoop, host: str) -> None:
        answer: Answer
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            answer = tuple(dict.fromkeys(ip_address(str(entry[4][0]).partition("%")[0]) for entry in found))
        except OSError as error:
            answer = error
        with suppress(RuntimeError):  # the loop has closed meanwhile
            loop.call_soon_threadsafe(self._settle, host, answer or socket.gaierror())

    def _settle(self, host: str, answer: Answer) -> None:
        if not isinstance(answer, OSError):
            if len(self._known) >= KEEP_NAMES:
                self._known.clear()
            self._known[host] = (time.monotonic() + KEEP_SECONDS, answer)
        self._pending.pop(host).set_result(answer)
