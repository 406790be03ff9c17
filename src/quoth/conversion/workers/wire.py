"""What passes between a worker and its parent: MessagePack, each message after its length."""

from typing import IO

import msgspec

from quoth import errors
from quoth.document import Document

_PREFIX = 4


class Outcome(msgspec.Struct, frozen=True):
    document: Document | None = None
    error: str = ""
    """The name of a class in `quoth.errors`."""
    cause: str = ""
    advice: str = ""

    def unwrap(self) -> Document:
        if self.document is not None:
            return self.document
        named = getattr(errors, self.error, None)
        kind = named if isinstance(named, type) and issubclass(named, errors.QuothError) else errors.Unreadable
        raise kind(self.cause, self.advice)


def send(pipe: IO[bytes], value: object) -> None:
    message = msgspec.msgpack.encode(value)
    pipe.write(len(message).to_bytes(_PREFIX) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises `EOFError` if the other side has gone."""
    prefix = pipe.read(_PREFIX)
    size = int.from_bytes(prefix)
    message = pipe.read(size)
    if len(prefix) < _PREFIX or len(message) < size:
        raise EOFError
    return message
