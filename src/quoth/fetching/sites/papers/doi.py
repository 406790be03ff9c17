"""The paper that a DOI names: its record from Crossref, and its text if Europe PMC has that."""

import html
import re
from contextlib import suppress
from urllib.parse import quote, unquote

import msgspec

from quoth.conversion.html import fragment
from quoth.document import Document, join
from quoth.errors import QuothError
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.papers import pmc
from quoth.fetching.sites.papers.record import RETRACTED, Record, iso_date
from quoth.fetching.sites.posts import body
from quoth.links import plain_text


class Author(msgspec.Struct):
    given: str = ""
    family: str = ""
    name: str = ""


class Date(msgspec.Struct, rename="kebab"):
    date_parts: list[list[int | None]] = []


class Notice(msgspec.Struct):
    type: str = ""
    DOI: str = ""


class Resource(msgspec.Struct):
    primary: dict[str, str] = {}


class Work(msgspec.Struct, rename="kebab"):
    title: list[str] = []
    subtitle: list[str] = []
    author: list[Author] = []
    container_title: list[str] = []
    publisher: str = ""
    volume: str = ""
    page: str = ""
    abstract: str = ""
    issued: Date = msgspec.field(default_factory=Date)
    updated_by: list[Notice] = []
    resource: Resource = msgspec.field(default_factory=Resource)


class CrossrefReply(msgspec.Struct):
    message: Work


class Match(msgspec.Struct, rename="camel"):
    doi: str = ""
    pmcid: str = ""
    abstract_text: str = ""


class Matches(msgspec.Struct):
    result: list[Match] = []


class SearchReply(msgspec.Struct, rename="camel"):
    result_list: Matches


async def fetch(api: SiteApi, written: str) -> Document:
    doi = unquote(written)
    work = (await api.get_json(f"https://api.crossref.org/works/{quote(doi)}", CrossrefReply)).message
    match = await _in_europe_pmc(api, doi)
    abstract = re.sub(r"(?i)<jats:title>\s*abstract\s*</jats:title>", "", work.abstract or match.abstract_text)
    abstract = re.sub(r"(</?)(?:jats|mml):", r"\1", abstract.replace("jats:title>", "h1>"))
    is_retracted = any(notice.type == "retraction" for notice in work.updated_by)
    record = Record(
        plain_text(join(fragment(": ".join(work.title[:1] + work.subtitle[:1]), None))) or doi,
        [author.name or f"{author.given} {author.family}".strip() for author in work.author],
        iso_date(*next(filter(None, work.issued.date_parts), [None])[:3]),
        "Crossref",
        {
            "Published in": html.unescape(", ".join(filter(None, (*work.container_title[:1], work.volume, work.page)))),
            "Publisher": work.publisher,
            "DOI": doi,
            "Later notices": "; ".join(f"{each.type} https://doi.org/{each.DOI}" for each in work.updated_by),
        },
        body(fragment(abstract, None)),
        [RETRACTED] if is_retracted else [],
    )
    await pmc.add_full_text(api, record, match.pmcid, work.resource.primary.get("URL", ""))
    return record.document(api.url)


async def _in_europe_pmc(api: SiteApi, doi: str) -> Match:
    query = quote(f'DOI:"{doi}"', safe="")
    with suppress(QuothError):  # The record then says that the full text is missing.
        found = await api.get_json(f"{pmc.API}/search?query={query}&resultType=core&format=json", SearchReply)
        return next((match for match in found.result_list.result if match.doi.lower() == doi.lower()), Match())
    return Match()
