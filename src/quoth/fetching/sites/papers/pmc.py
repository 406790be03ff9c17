"""Open-access articles of PubMed Central, from Europe PMC. PMC's own pages are behind a challenge."""

from lxml.etree import _Element as Element

from quoth.document import Block, Document
from quoth.errors import NotFound, QuothError
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.papers import jats
from quoth.fetching.sites.papers.record import RETRACTED, Record, iso_date
from quoth.fetching.sites.posts import heading
from quoth.fetching.sites.xml_replies import root_of, text_of

API = "https://www.ebi.ac.uk/europepmc/webservices/rest"
# An article is a file of up to some megabytes, and its page is no way out.
ARTICLE_SECONDS = 10


async def fetch(api: SiteApi, number: str) -> Document:
    article = await _article(api, f"PMC{number}")
    meta = "front/article-meta"
    names = article.iterfind(f"{meta}/contrib-group/contrib")
    authors = [_name(each) for each in names if each.get("contrib-type", "author") == "author"]
    dates = [
        iso_date(*(text_of(date, part) for part in ("year", "month", "day")))
        for date in article.iterfind(f"{meta}/pub-date")
        if date.get("pub-type") not in ("pmc-release", "nihms-submitted")
    ]
    facts = {
        "Journal": text_of(article, "front/journal-meta//journal-title"),
        "DOI": text_of(article, f"{meta}/article-id[@pub-id-type='doi']"),
    }
    is_retracted = article.find(f"{meta}/related-article[@related-article-type='retraction-forward']") is not None
    return Record(
        jats.title(article, f"{meta}/title-group/article-title"),
        authors,
        max(dates, key=len, default=""),
        "PubMed Central",
        facts,
        _abstract(article),
        [RETRACTED] if is_retracted else [],
        _full_text(article),
    ).document(api.url)


async def add_full_text(api: SiteApi, record: Record, pmcid: str, elsewhere: str) -> None:
    """Or else a note, which names the page `elsewhere` that may have it."""
    cause = ""
    if pmcid:
        try:
            article = await _article(api, pmcid)
        except QuothError as error:
            cause = "" if isinstance(error, NotFound) else f" {error.cause}."
            elsewhere = f"https://pmc.ncbi.nlm.nih.gov/articles/{pmcid}/"
        else:
            record.abstract, record.full_text = _abstract(article) or record.abstract, _full_text(article)
            return
    where = f" It may be at {elsewhere}" if elsewhere else ""
    record.notes.append(f"This is the paper's record, without its full text.{cause}{where}")


async def _article(api: SiteApi, pmcid: str) -> Element:
    response = await api.get(f"{API}/{pmcid}/fullTextXML", {"Accept": "application/xml"}, ARTICLE_SECONDS)
    article = root_of(response, "article")
    if not text_of(article, "body"):
        raise NotFound("Europe PMC does not have the article's text", "Use another source.")
    return article


def _name(contributor: Element) -> str:
    name = f"{text_of(contributor, './/given-names')} {text_of(contributor, './/surname')}".strip()
    return (contributor.findtext("collab") or "").strip() or name


def _abstract(article: Element) -> list[Block]:
    parts = (part for abstract in article.iterfind("front/article-meta/abstract") for part in abstract)
    return jats.blocks((part for part in parts if text_of(part).lower() != "abstract"), level=3)


def _full_text(article: Element) -> list[Block]:
    blocks = jats.blocks(part for part in article if part.tag in ("body", "floats-group", "floats-wrap"))
    # Text with no heading of its own is no part of the abstract.
    lead = [heading("Text")] if blocks and blocks[0].kind != "heading" else []
    return [*lead, *blocks, *jats.blocks(article.iterfind("back"))]
