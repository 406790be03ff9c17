"""Reads a page that is only frames, or only an embedded document, through them."""

import asyncio
from dataclasses import replace

from msgspec.structs import replace as replace_block

from quoth.conversion import syntax
from quoth.document import Block, Document, one_line
from quoth.errors import QuothError
from quoth.fetching import sites
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.pointers import Pointers
from quoth.fetching.served import Served, serve
from quoth.net.url import Url

# Framesets have two to four frames, and seldom one inside another.
MAX_FRAMES, MAX_DEPTH = 6, 2


async def read(context: FetchContext, served: Served, depth: int = 1) -> Document:
    """Raises the first frame's error if none can be read."""
    pointers = Pointers(served.response, served.document)
    urls = list(dict.fromkeys(filter(None, map(pointers.resolve, served.verdict.frames))))
    results = await asyncio.gather(*(_frame(context, served, url, depth) for url in urls[:MAX_FRAMES]))
    frames = [result for result in results if isinstance(result, Document)]
    if not frames:
        raise next(result for result in results if isinstance(result, QuothError))
    page = served.document
    if len(urls) == 1:
        frame = replace(frames[0], title=frames[0].title or page.title)
        own = [replace_block(block, joint="\n\n") for block in page.blocks]  # a few words, such as a caption
        frame = replace(frame, blocks=(*frame.blocks, *own))
        return with_note(frame, f"This is the document that {one_line(served.response.url.href)} embeds.")
    notes = ["The page is made of frames, which are shown one after another."]
    notes += dict.fromkeys(note for frame in frames for note in frame.notes)
    for url, result in zip(urls, results, strict=False):
        if isinstance(result, QuothError):
            notes.append(f"The frame {one_line(url.href)} is missing: {result.cause}.")
    if len(urls) > MAX_FRAMES:
        notes.append(f"These frames were not read: {one_line(' '.join(url.href for url in urls[MAX_FRAMES:]), 1000)}")
    return replace(page, blocks=tuple(block for frame in frames for block in _labelled(frame)), notes=tuple(notes))


async def _frame(context: FetchContext, page: Served, url: Url, depth: int) -> Document | QuothError:
    try:
        if isinstance(adapted := await sites.adapt(context, url, page.chain.onward_policy), Document):
            return adapted
        served = await serve(context, url, after=page.chain)
        context.frame_chains.append(served.chain)
        if served.verdict.frames and depth < MAX_DEPTH:
            return await read(context, served, depth + 1)
    except QuothError as error:
        return error
    if served.verdict.wall:
        return served.verdict.wall
    caveat = "Scripts may add more to a frame." if served.verdict.shell else served.verdict.note
    return with_note(served.document, caveat) if caveat else served.document


def _labelled(frame: Document) -> list[Block]:
    label = syntax.heading(syntax.link(f"Frame: {frame.title}" if frame.title else "Frame", frame.url or ""), 1)
    return [label, *(replace_block(block, joint="\n\n") for block in frame.blocks[:1]), *frame.blocks[1:]]
