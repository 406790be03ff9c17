"""What one fetch works with: its settings and deadline, the requests that it made, and how long to keep the result."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

import msgspec

from quoth.conversion import Converter, size_limit
from quoth.document import Document
from quoth.fetching import snapshot
from quoth.fetching.secret_urls import has_secret_query
from quoth.fetching.snapshot import Snapshot
from quoth.net.client import Client
from quoth.net.memory import Reservation
from quoth.net.messages import Identity, Request, RequestChain, Response
from quoth.net.policy import Policy
from quoth.net.url import Url
from quoth.settings import Settings
from quoth.store import Store

# A larger PDF that was converted whole is not kept as well. Its pages are then cut from the document.
LARGEST_SPARE_SOURCE = 16 << 20


class BrowserTurn(msgspec.Struct):
    """The one start of a browser that all the pages of a call share."""

    is_used: bool = False


class Restraint(msgspec.Struct, frozen=True, eq=False):
    """What holds back a page that is one of several in a call."""

    browser: BrowserTurn
    before_request: Callable[[Url, RequestChain], Awaitable[None]] | None = None
    """Set for a page that quoth chose itself. That is asked for once, and never looked up in the archive."""


class FetchContext(msgspec.Struct):
    settings: Settings
    client: Client
    converter: Converter
    store: Store
    policy: Policy
    deadline: float
    part: str = ""
    """What to convert, if the file turns out to have parts."""
    reservation: Reservation | None = None
    chains: list[RequestChain] = []
    frame_chains: list[RequestChain] = []
    confidential: bool = False
    """A token was sent, so what came back may be for this user alone."""
    rendered: bool = False
    """A browser gave the text. What its scripts loaded, and whether that may be kept, is hidden in TLS."""
    is_search_hit: bool = False
    """An engine gave the URL, so it is no secret."""
    last_converted: Response | None = None
    restraint: Restraint | None = None
    _conversion_notes: tuple[str, ...] = ()

    @property
    def is_crawled(self) -> bool:
        return bool(self.restraint and self.restraint.before_request)

    @property
    def remaining(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def authenticated(self) -> bool:
        return any(chain.authenticated for chain in self.chains)

    def chain(self, policy: Policy | None = None, *, after: RequestChain | None = None) -> RequestChain:
        """A new one. `after` is that of the page which led here, whose cookies and limits go on."""
        policy = after.onward_policy if after else policy or self.policy
        cookies = list(after.cookies) if after else []
        chain = RequestChain(policy, self.deadline, cookies=cookies, reservation=self.reservation)
        chain.sends_site_headers = True
        chain.before_request = self.restraint.before_request if self.restraint else None
        self.chains.append(chain)
        return chain

    async def download(
        self, url: Url, chain: RequestChain, headers: Mapping[str, str] | None = None, identity: Identity | None = None
    ) -> Response:
        request = Request(url, headers or {}, identity=identity, limit=size_limit)
        return await self.client.send(replace(request, attempts=1) if self.is_crawled else request, chain)

    async def convert(self, response: Response, url: str | None = None) -> Document:
        href = url or response.url.href
        document = await self.converter.convert(response.body, response.content_type, href, part=self.part)
        self.last_converted, self._conversion_notes = response, document.notes
        if response.cut == "cap":
            return with_note(document, f"Cut short: only the first {len(response.body) >> 20} MiB were read.")
        if response.cut:
            return with_note(document, "Cut short: the download broke off, so the end is missing.")
        return document

    def snapshot(
        self, document: Document, response: Response | None = None, *, complete: bool = True, revalidates: bool = True
    ) -> Snapshot:
        """`response` says how long the document stays fresh, and if it `revalidates`, also whether it has changed."""
        headers = response.headers if response else {}
        private = any(chain.private for chain in self.chains)
        # A redirect such as /latest has a life of its own, which may be shorter than its target's.
        hops = next((chain.hops for chain in self.chains if _holds(chain, response)), []) if response else []
        on_the_way = [headers, *(hop.headers for hop in hops[:-1])]
        # Frames are parts of the page, so their headers count too.
        all_hops = [*hops, *(hop for chain in self.frame_chains for hop in chain.hops)]
        all_headers = (headers, *(hop.headers for hop in all_hops))
        directives = {name for each in all_headers for name in snapshot.directives(each)}
        volatile = private or self.rendered or "no-store" in directives
        addresses = (document.url or "", *(hop.url.href for hop in all_hops))
        personal = self.confidential or "private" in directives or any(map(has_secret_query, addresses))
        complete = complete and not (response and response.cut == "broken")
        is_reusable = complete and not self.rendered and "no-store" not in directives
        file = self.last_converted if document.container else None
        source = file.body if file else b""
        if document.container == "pdf" and not self.part and len(source) > LARGEST_SPARE_SOURCE:
            source = b""
        return Snapshot(
            document,
            taken=time.time(),
            lifetime=min(snapshot.lifetime(each, private=private) for each in on_the_way) if is_reusable else 0,
            hosts=tuple({hop.url.host for chain in self.chains for hop in chain.hops}),
            # A validator speaks for the final URL, while the next request goes to the first.
            validators=snapshot.validators(headers) if complete and revalidates and len(hops) == 1 else {},
            shareable=complete and not (volatile or personal or self.authenticated),
            must_revalidate=not directives.isdisjoint(snapshot.NEVER_STALE),
            volatile=volatile,
            release=snapshot.RELEASE,
            section=next((hop.url.fragment for hop in reversed(hops[1:]) if hop.url.fragment), ""),
            source=source,
            content_type=file.content_type if file and source else None,
            part=self.part if source else None,
            origin=tuple(note for note in document.notes if note not in self._conversion_notes) if source else None,
        )


def _holds(chain: RequestChain, response: Response) -> bool:
    return any(hop.headers is response.headers for hop in chain.hops)


def with_note(document: Document, note: str) -> Document:
    return replace(document, notes=(*document.notes, note))
