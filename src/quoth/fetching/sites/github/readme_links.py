"""A README's relative links, made whole. They start from its folder, while its page is the repository's. Pure."""

import posixpath
import re
from collections.abc import Iterable

from msgspec.structs import replace

from quoth.document import Block

# What stands before a target: in a link, in a link's definition, or in HTML. Code is matched so as to be passed over.
_TARGET = re.compile(
    r"""`[^`\n]*+`|(\]\(|^ {0,3}\[(?!\^)[^\]\n]++\]:[ \t]++(?=\S++[ \t]*+(?:$|["']))|\b(?:href|src)=["'])"""
    r"""(?![A-Za-z][\w+.-]*:|//|[#<?])([^\s)"']++)""",
    re.MULTILINE,
)


def with_whole_links(blocks: Iterable[Block], root: str, path: str) -> tuple[Block, ...]:
    """`root` is the URL of the repository's top folder, and `path` the README's from there."""

    def whole(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        # `../../issues` is a usual way to the repository's other pages.
        place = posixpath.join(posixpath.dirname(path), found[2]).lstrip("/")
        return f"{found[1]}https://{posixpath.normpath(root.removeprefix('https://') + '/' + place)}"

    return tuple(
        replace(block, text=_TARGET.sub(whole, block.text))
        if (block.kind in ("text", "heading", "table") and not block.text.startswith(("    ", "\t"))) or _is_item(block)
        else block
        for block in blocks
    )


def _is_item(block: Block) -> bool:
    """Other indented text is code."""
    return block.kind == "text" and block.text.lstrip().startswith(("- ", "* ", "+ ", "<"))
