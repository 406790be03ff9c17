import re

import pytest
from rig.site import PROSE

ABSTRACT_PAGE = """<meta name="citation_title" content="Weighing hives"><meta name="citation_date" content="2026/01/05">
<meta name="citation_author" content="One, Author"><meta name="citation_author" content="Two, Author">
<meta name="citation_doi" content="10.1000/hive"><meta name="citation_abstract" content="We weigh hives daily.">
<table><tr><td class="tablecell comments">9 pages</td></table>"""
PUBMED = """<PubmedArticleSet><PubmedArticle><MedlineCitation><Article>
<Journal><JournalIssue><PubDate><Year>2026</Year><Month>Mar</Month></PubDate></JournalIssue><Title>Bees</Title></Journal>
<ArticleTitle>Weighing 10<sup>3</sup> <i>Apis</i> hives</ArticleTitle>
<Abstract><AbstractText Label="RESULTS">Up to 10<sup>4</sup> bees left.</AbstractText></Abstract>
<AuthorList><Author><LastName>One</LastName><ForeName>Author</ForeName></Author></AuthorList></Article>
<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><RefSource>Bees 2027</RefSource>
</CommentsCorrections></CommentsCorrectionsList></MedlineCitation><PubmedData>
<ReferenceList><ArticleIdList><ArticleId IdType="pmc">PMC1</ArticleId></ArticleIdList></ReferenceList>
<ArticleIdList><ArticleId IdType="pmc">PMC77</ArticleId></ArticleIdList>
</PubmedData></PubmedArticle></PubmedArticleSet>"""
ARTICLE = """<article><front><article-meta><title-group><article-title>Weighing hives</article-title></title-group>
<abstract><p>We weigh hives.</p></abstract></article-meta></front><body><sec><label>1</label><title>Method</title>
<p>Use a scale [<xref>1</xref>].</p><sec><title>Weights</title><table-wrap><label>Table 1</label><table>
<tr><th>Hive</th><th>kg</th></tr><tr><td>North</td><td>41</td></tr></table></table-wrap></sec></sec></body>
<back><ref-list><ref><label>1</label><element-citation><name><surname>One</surname><given-names>A</given-names></name>
<year>2020</year><volume>12</volume><fpage>34</fpage></element-citation></ref></ref-list></back></article>"""
REST = "/europepmc/webservices/rest"


@pytest.fixture
def europe_pmc(internet):
    site = internet.site("www.ebi.ac.uk")
    site.serve(f"{REST}/PMC77/fullTextXML", ARTICLE, content_type="application/xml")
    return site


async def test_an_arxiv_abstract_is_the_record_and_the_way_to_the_full_text(web, internet):
    result = await web.fetch(internet.site("arxiv.org").serve("/abs/2601.00001", ABSTRACT_PAGE))
    assert (result.document.author, result.document.date) == ("Author One, Author Two", "2026-01-05")
    for expected in ("We weigh hives daily.", "DOI: 10.1000/hive", "9 pages", "https://arxiv.org/pdf/2601.00001"):
        assert expected in result.text
    withdrawn = internet.site("arxiv.org").serve(
        "*", f"{ABSTRACT_PAGE}<span>This paper has been withdrawn by One</span>"
    )
    assert "has been withdrawn" in str(await web.fetch(withdrawn.replace("*", "/abs/2601.00003")))
    assert PROSE in (await web.fetch(internet.site("arxiv.org").serve("/abs/2601.00002"))).text


async def test_a_pmc_article_keeps_its_sections_tables_and_references(web, europe_pmc):
    result = await web.fetch("pmc.ncbi.nlm.nih.gov/articles/PMC77/")
    headings = [(heading.level, heading.text) for heading in result.document.outline[1:]]
    assert headings == [(2, "Abstract"), (2, "1 Method"), (3, "Weights"), (2, "References")]
    assert "| North | 41 |" in result.text
    assert "One A, 2020, 12, 34" in result.text


async def test_a_pubmed_record_has_the_open_text_or_says_that_it_has_not(web, internet, europe_pmc):
    internet.site("eutils.ncbi.nlm.nih.gov").serve("/entrez/eutils/efetch.fcgi", PUBMED, content_type="text/xml")
    result = await web.fetch("pubmed.ncbi.nlm.nih.gov/123/")
    assert (result.document.title, result.document.date) == ("Weighing 10³ Apis hives", "2026-03")
    assert "Use a scale" in result.text
    assert result.document.notes == ("This paper has been retracted.",)
    europe_pmc.serve(f"{REST}/PMC77/fullTextXML", status=404)
    result = await web.fetch("pubmed.ncbi.nlm.nih.gov/123/", fresh=True)
    assert re.search(r"### RESULTS\n\nUp to 10(⁴|\^4) bees left", result.text)
    assert "without its full text" in str(result)


async def test_a_doi_gives_the_record_and_the_open_text_or_the_way_to_it(web, internet, europe_pmc):
    work = {
        "title": ["Weighing <i>Apis</i> hives"],
        "abstract": "<jats:title>Abstract</jats:title><jats:p>We weigh.</jats:p>",
        "issued": {"date-parts": [[2026, 3, 4]]},
        "resource": {"primary": {"URL": "https://a.example/hive"}},
    }
    internet.site("api.crossref.org").serve("/works/10.1000/hive", {"message": work})
    result = await web.fetch("doi.org/10.1000/hive")
    assert (result.document.title, result.document.date) == ("Weighing Apis hives", "2026-03-04")
    assert result.text.endswith("## Abstract\n\nWe weigh.")
    assert "It may be at https://a.example/hive" in str(result)
    europe_pmc.serve(f"{REST}/search", {"resultList": {"result": [{"doi": "10.1000/HIVE", "pmcid": "PMC77"}]}})
    assert "Use a scale" in (await web.fetch("doi.org/10.1000%2Fhive")).text


async def test_a_doi_that_crossref_does_not_know_is_followed(web, internet):
    internet.site("api.crossref.org")
    paper = internet.site("arxiv.org").serve("/abs/2601.00001", ABSTRACT_PAGE)
    result = await web.fetch(internet.site("doi.org").redirect("/10.48550/arXiv.2601.00001", to=paper))
    assert (result.document.site, result.document.notes) == ("arXiv", ())
