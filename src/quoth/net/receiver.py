"""Takes one response from libcurl as it streams in, and stops the transfer at the cap."""

import re
from typing import Literal
from urllib.parse import quote_from_bytes

from quoth.errors import QuothError, TooLarge, Unreadable
from quoth.net.decoding import Corrupt, Decoding
from quoth.net.memory import MEDIUM_BODY, MIB, NoRoom, Reservation
from quoth.net.messages import Identity, Request, Response

# For replies whose kind is known beforehand, such as those of search engines and APIs.
DEFAULT_LIMIT = 16 * MIB
# No cap is higher. It bounds what one piece of a compressed body may grow to before the cap is known.
HIGHEST_LIMIT = 64 * MIB
# The body of a redirect or an error is read only to tell what kind of refusal it is.
ERROR_LIMIT = MIB // 2
SNIFF_BYTES = 4096
MAX_CODINGS = 2
_STATUS_LINE = re.compile(rb"HTTP/[\d.]+\s+(\d{3})")
_ASCII = bytes(range(128))
_STOP = 0xFFFFFFFF  # CURL_WRITEFUNC_ERROR


class Receiver:
    def __init__(self, request: Request, identity: Identity, reservation: Reservation | None = None) -> None:
        self._reservation = reservation
        self._room_needed = 0
        self._request = request
        self._identity = identity
        self.status = 0
        self._is_http_1 = False
        self._headers: dict[str, str] = {}
        self._decodings: list[Decoding] | None = None
        self._body = bytearray()
        self._received = 0
        self._limit: tuple[int, bool] | None = None
        self._cut: Literal["cap", "broken"] | None = None
        self._error: QuothError | None = None

    @property
    def stopped(self) -> bool:
        """Whether it was this side that ended the transfer."""
        return bool(self._cut or self._error or self._room_needed)

    @property
    def has_body(self) -> bool:
        return bool(self._body)

    @property
    def ends_with_connection(self) -> bool:
        """Whether nothing but the closing of the connection can mark the end of this body."""
        return self._is_http_1 and not {"content-length", "transfer-encoding"} & self._headers.keys()

    def on_header(self, line: bytes) -> int:
        if status := _STATUS_LINE.match(line):
            self.status = int(status[1])
            self._is_http_1 = line.startswith(b"HTTP/1")
            self._headers = {}
        elif b":" in line:
            # Each byte of a Location counts, in whatever encoding it is.
            text = quote_from_bytes(line, _ASCII) if line[:9].lower() == b"location:" else line.decode(errors="replace")
            name, _, value = text.partition(":")
            name, value = name.strip().lower(), value.strip()
            listed = name in self._headers and name in ("cache-control", "content-encoding", "link", "vary")
            self._headers[name] = f"{self._headers[name]}, {value}" if listed else value
        return len(line)

    def on_body(self, chunk: bytes) -> int:
        self._received += len(chunk)
        self._take(chunk, last=False)
        return _STOP if self.stopped else len(chunk)

    def finish(self, *, broken: bool) -> Response:
        if not self.stopped:
            self._take(b"", last=True)
        if self._error:
            raise self._error
        if self._room_needed:
            raise NoRoom(self._room_needed)
        unfinished = (
            broken or self._lacks_later_ranges() or not all(decoding.complete for decoding in self._decodings or ())
        )
        cut = self._cut or ("broken" if unfinished else None)
        body, self._body = bytes(self._body), bytearray()
        return Response(self._request.url, self.status, self._headers, body, self._identity, cut)

    @property
    def usable_in_part(self) -> bool:
        return self._limit is not None and self._limit[1]

    def _lacks_later_ranges(self) -> bool:
        """quoth asks for no range, but a faulty cache may answer with one."""
        if self.status != 206:
            return False
        span = re.search(r"(\d{1,20})-(\d{1,20})/(\d{0,20})", self._headers.get("content-range", ""))
        if span and int(span[1]):
            host = self._request.url.host
            raise Unreadable(f"{host} sent a part of the file without its beginning (HTTP 206)", "Try again later.")
        return not (span and span[3] and self._received >= int(span[3]))

    def _take(self, chunk: bytes, *, last: bool) -> None:
        try:
            self._body += self._decode(chunk, last)
            if self._limit is None and (last or len(self._body) >= SNIFF_BYTES):
                self._limit = self._choose_limit()
            self._enforce_limit()
            self._reserve()
        except Corrupt:
            self._cut = "broken"
            if self._limit is None and 200 <= self.status < 300:
                host = self._request.url.host
                self._error = Unreadable(f"{host} sent compressed data that does not decode", "Try another source.")
        except QuothError as error:
            self._error = error

    def _decode(self, chunk: bytes, last: bool) -> bytes:
        if self._decodings is None:
            named = self._headers.get("content-encoding", "").lower().replace(",", " ").split()
            self._decodings = [Decoding(coding) for coding in reversed(named) if coding != "identity"]
        if len(self._decodings) > MAX_CODINGS:
            raise Corrupt
        room = (self._limit[0] if self._limit else HIGHEST_LIMIT) - len(self._body) + 1
        if self._reservation and len(self._decodings) == 1:
            room = min(room, max(1, self._reservation.ceiling - len(self._body) + 1))
        for decoding in self._decodings:
            if len(chunk) >= room and decoding is not self._decodings[0]:
                raise Corrupt  # an inner stream larger than the cap
            chunk = decoding.feed(chunk, room, last=last)
        return chunk

    def _choose_limit(self) -> tuple[int, bool]:
        if not 200 <= self.status < 300:
            return ERROR_LIMIT, True
        if self._request.limit is None or not self._body:
            return DEFAULT_LIMIT, True
        head = bytes(self._body[:SNIFF_BYTES])
        limit = self._request.limit(head, self._headers.get("content-type"), self._request.url.href)
        return limit.size, limit.partial

    @property
    def _announced(self) -> int:
        declared = self._headers.get("content-length", "")
        return int(declared[:20]) if declared.isdecimal() else 0

    def _reserve(self) -> None:
        if not (self._reservation and self._limit):
            return
        size = min(max(len(self._body), self._announced), self._limit[0])
        if not self._reservation.try_cover(size):
            is_exact = not self._decodings and self._announced >= size
            self._room_needed = size if is_exact else MEDIUM_BODY if size <= MEDIUM_BODY else self._limit[0]
            self._body = bytearray()

    def _enforce_limit(self) -> None:
        size, partial = self._limit or (HIGHEST_LIMIT, True)
        announced = 0 if partial else self._announced
        # Bytes on the wire count too: a stream can go on for ever and decode to nothing.
        if max(len(self._body), self._received, announced) <= size:
            return
        if not partial:
            raise TooLarge(
                f"The file is larger than the {size // MIB} MiB limit for its type", "Look for a smaller one."
            )
        del self._body[size:]
        self._cut = "cap"
