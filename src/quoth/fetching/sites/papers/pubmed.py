"""A PubMed record, from NCBI's E-utilities."""

from lxml.etree import _Element as Element

from quoth.document import Block, Document
from quoth.errors import NotFound
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.papers import jats, pmc
from quoth.fetching.sites.papers.record import RETRACTED, Record, iso_date
from quoth.fetching.sites.posts import heading
from quoth.fetching.sites.xml_replies import root_of, text_of

_EFETCH = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi?db=pubmed&retmode=xml&tool=quoth&id="
_NOTICES = {"RetractionIn": "Retraction", "ErratumIn": "Correction", "ExpressionOfConcernIn": "Expression of concern"}


async def fetch(api: SiteApi, pmid: str) -> Document:
    found = root_of(await api.get(_EFETCH + pmid), "PubmedArticleSet")
    if (article := found.find("PubmedArticle/MedlineCitation/Article")) is None:
        raise NotFound("PubMed's API has no article with this number", "Use another source.")
    # Each of its references has such a list too.
    doi, pmcid = (text_of(found, f"*/PubmedData/ArticleIdList/ArticleId[@IdType='{kind}']") for kind in ("doi", "pmc"))
    issue = "Journal/JournalIssue"
    date = iso_date(*(text_of(article, f"{issue}/PubDate/{part}") for part in ("Year", "Month", "Day")))
    volume, pages = text_of(article, f"{issue}/Volume"), text_of(article, "Pagination/MedlinePgn")
    types = [text_of(kind) for kind in article.iterfind("PublicationTypeList/PublicationType")]
    notices = {
        name: "; ".join(map(text_of, found.iterfind(f".//CommentsCorrections[@RefType='{kind}']/RefSource")))
        for kind, name in _NOTICES.items()
    }
    record = Record(
        jats.title(article, "ArticleTitle") or jats.title(article, "VernacularTitle"),
        [_name(author) for author in article.iterfind("AuthorList/Author")],
        date or text_of(article, f"{issue}/PubDate/MedlineDate")[:4],
        "PubMed",
        {
            "Journal": ", ".join(filter(None, (text_of(article, "Journal/Title"), volume, pages))),
            "Type": "; ".join(types),
            "DOI": doi,
            **notices,
        },
        [block for part in article.iterfind("Abstract/AbstractText") for block in _abstract_part(part)],
        [RETRACTED] if "Retracted Publication" in types or notices["Retraction"] else [],
    )
    await pmc.add_full_text(api, record, pmcid, doi and f"https://doi.org/{doi}")
    return record.document(api.url)


def _name(author: Element) -> str:
    return text_of(author, "CollectiveName") or f"{text_of(author, 'ForeName')} {text_of(author, 'LastName')}".strip()


def _abstract_part(part: Element) -> list[Block]:
    label = part.get("Label", "")
    return [*([heading(label, level=3)] if label and label != "UNLABELLED" else []), *jats.blocks([part])]
