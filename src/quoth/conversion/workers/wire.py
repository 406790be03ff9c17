"""What passes between a worker and its parent: MessagePack, each message after its length."""

from dataclasses import replace
from typing import IO

import msgspec

from quoth import errors
from quoth.document import Block, Document

_PREFIX = 4
# Decoding holds the interpreter, and with it the event loop, so a long document comes in batches.
BLOCKS_PER_MESSAGE = 10_000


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
    pipe.write(len(message).to_bytes(_PREFIX))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises `EOFError` if the other side has gone."""
    prefix = pipe.read(_PREFIX)
    size = int.from_bytes(prefix)
    message = pipe.read(size)
    if len(prefix) < _PREFIX or len(message) < size:
        raise EOFError
    return message


def send_outcome(pipe: IO[bytes], outcome: Outcome) -> None:
    blocks = outcome.document.blocks if outcome.document else ()
    for start in range(0, len(blocks), BLOCKS_PER_MESSAGE):
        send(pipe, blocks[start : start + BLOCKS_PER_MESSAGE])
    send(pipe, ())
    send(pipe, Outcome(replace(outcome.document, blocks=())) if outcome.document else outcome)


def receive_outcome(pipe: IO[bytes]) -> Outcome:
    blocks: list[Block] = []
    while batch := msgspec.msgpack.decode(receive(pipe), type=list[Block]):
        blocks += batch
    outcome = msgspec.msgpack.decode(receive(pipe), type=Outcome)
    return Outcome(replace(outcome.document, blocks=tuple(blocks))) if outcome.document else outcome
