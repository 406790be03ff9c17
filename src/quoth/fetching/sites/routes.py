"""Which URLs have a better way in than their page. Pure."""

import re

import msgspec

from quoth.net.url import Url


class Route(msgspec.Struct, frozen=True):
    name: str
    pattern: str
    """For the whole of `host/path?query`, in which the `?` always stands and a leading `www.` does not."""
    adds: str
    """What the ordinary page may lack."""
    example: str
    """A public URL, for `quoth doctor --sites`."""
    reader: str = "exports.fetch"
    """A function in this package, which gets a `SiteApi` and the pattern's groups."""
    rewrite: str = ""
    """The other URL, if the route is no more than that. The reader then gets it in place of the groups."""
    note: str = ""

    def match(self, url: Url) -> tuple[str, ...] | None:
        host = url.host.removeprefix("www.") + ("" if url.port in (80, 443) else f":{url.port}")
        found = re.fullmatch(self.pattern, f"{host}{url.path}?{url.query}")
        return found.groups("") if found else None


_END = r"/?\?.*"
_PARAMETER = r"\?(?:.*&)?"
_NOT_OWNERS = (
    "about|advisories|apps|collections|customer-stories|enterprise|events|features|login|marketplace|orgs|readme"
    "|resources|security|settings|site|solutions|sponsors|topics|trending|user-attachments|users"
)
_GITHUB = rf"github\.com/(?!(?:{_NOT_OWNERS})/)([\w-]+/[\w.-]+?)"
_GIST = rf"gist\.github\.com/((?:[\w-]+/)?(?:[0-9a-f]{{20,32}}|\d+)(?:/[0-9a-f]{{40}})?){_END}"
# GitLab runs on many hosts, and is known by the `/-/` that ends a project's path.
_GITLAB = r"[^/]+/((?:[\w.-]+/)+?[\w.-]+)/-"
_GOOGLE = r"docs\.google\.com/{}/(?:u/\d+/)?d/([\w-]{{20,}})(?:/(?:edit|view|preview|htmlview|mobilebasic))?" + _END
_STACK_EXCHANGE = (
    r"(?!api\.|chat\.|data\.)(?:[^/]+\.)?"
    r"(?:(?:stackoverflow|stackexchange|serverfault|superuser|askubuntu)\.com|mathoverflow\.net)"
)
_YOUTUBE = (
    rf"(?:(?:m\.|music\.)?youtube(?:-nocookie)?\.com/(?:watch/?{_PARAMETER}v=|(?:shorts|live|embed|v)/)|youtu\.be/)"
)
_HELLO = "https://github.com/octocat/Hello-World"
_SHA = "762941318ee16e59dabbacb1b4049eec22f0d303"
_RUNNER = "https://gitlab.com/gitlab-org/gitlab-runner/-"

# Of several that fit a URL, each is tried in turn.
ROUTES = (
    Route(
        "Google Docs",
        _GOOGLE.format("document"),
        "most of the document",
        "https://docs.google.com/document/d/195j9eDD3ccgjQRttHhJPymLJUCOUjs-jmwTrekvdjFE/edit",
        rewrite="https://docs.google.com/document/d/{0}/export?format=md",
    ),
    Route(
        "Google Sheets",
        _GOOGLE.format("spreadsheets"),
        "most rows and the other sheets",
        "https://docs.google.com/spreadsheets/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit",
        rewrite="https://docs.google.com/spreadsheets/d/{0}/export?format=xlsx",
    ),
    Route(
        "GitLab file",
        rf"{_GITLAB}/blob/([^?]+/[^?]+)\?.*",
        "the file's text",
        f"{_RUNNER}/blob/main/README.md",
        rewrite="{origin}/{0}/-/raw/{1}",
    ),
    Route(
        "GitLab changes",
        rf"{_GITLAB}/(merge_requests/\d+)/diffs{_END}",
        "the changes",
        f"{_RUNNER}/merge_requests/1/diffs",
        rewrite="{origin}/{0}/-/{1}.diff",
    ),
    Route(
        "GitLab thread",
        rf"{_GITLAB}/(issues|work_items|merge_requests)/(\d+){_END}",
        "the comments",
        f"{_RUNNER}/merge_requests/1",
        "gitlab.fetch",
    ),
    Route(
        "GitHub commit",
        rf"{_GITHUB}/(?:commit|pull/\d+/commits)/([0-9a-f]{{7,40}}){_END}",
        "some of the changes",
        f"{_HELLO}/commit/{_SHA}",
        rewrite="https://github.com/{0}/commit/{1}.patch",
    ),
    Route(
        "GitHub comparison",
        rf"{_GITHUB}/compare/([^?]+?)(?<!\.diff)(?<!\.patch){_END}",
        "some of the changes",
        f"{_HELLO}/compare/master...test",
        rewrite="https://github.com/{0}/compare/{1}.diff",
    ),
    Route(
        "GitHub changes",
        rf"{_GITHUB}/pull/(\d+)/(?:files|changes){_END}",
        "some of the changes",
        f"{_HELLO}/pull/6/files",
        rewrite="https://github.com/{0}/pull/{1}.diff",
    ),
    Route(
        "GitHub changes by API",
        rf"{_GITHUB}/pull/(\d+)/(?:files|changes){_END}",
        "some of the changes",
        f"{_HELLO}/pull/6/files",
        "github.code.diff",
    ),
    Route(
        "GitHub README",
        rf"{_GITHUB}(?:\.git)?/?\?(?!.*\btab=(?!readme)).*",
        "some of the README",
        _HELLO,
        "github.code.readme",
    ),
    Route(
        "GitHub file",
        rf"{_GITHUB}/blob/([^?]+/[^?]+?){_END}",
        "the file's text",
        f"{_HELLO}/blob/master/README",
        "github.code.file",
    ),
    Route(
        "GitHub folder", rf"{_GITHUB}/tree/([^?]+?){_END}", "some files", f"{_HELLO}/tree/master", "github.code.listing"
    ),
    Route(
        "GitHub thread",
        rf"{_GITHUB}/(?:issues|pull)/(\d+){_END}",
        "some comments",
        f"{_HELLO}/pull/6",
        "github.threads.conversation",
    ),
    Route(
        "GitHub releases",
        rf"{_GITHUB}/releases(?:/(latest|tag/[^?]+?))?{_END}",
        "the lists of files",
        "https://github.com/cli/cli/releases/latest",
        "github.threads.releases",
    ),
    Route(
        "GitHub gist",
        _GIST,
        "some of its files",
        "https://gist.github.com/octocat/6cad326836d38bd3a7ae",
        "github.gists.fetch",
    ),
    Route(
        "GitHub gist's raw file",
        _GIST,
        "some of its files",
        "https://gist.github.com/octocat/6cad326836d38bd3a7ae",
        rewrite="https://gist.github.com/{0}/raw",
        note="GitHub's API did not list the gist's files, so this is one of them, and there may be more.",
    ),
    Route(
        "Stack Exchange",
        rf"{_STACK_EXCHANGE}/(questions|q|a)/(\d{{1,12}})(?:/[^?]*)?\?.*",
        "some answers and comments",
        "https://stackoverflow.com/questions/231767",
        "stackexchange.fetch",
    ),
    Route(
        "Hacker News",
        rf"news\.ycombinator\.com/item{_PARAMETER}id=([0-9]{{1,12}})(?:&.*)?",
        "some comments, and which answers which",
        "https://news.ycombinator.com/item?id=1",
        "hackernews.fetch",
    ),
    Route(
        "Reddit",
        rf"(?:(?:\w+\.)?reddit\.com/(?:(?:r|u|user)/[\w-]+/)?comments|redd\.it)/([a-z0-9]+)"
        rf"(?:/[^/?.]+(?:/([a-z0-9]+))?)?{_END}",
        "the comments",
        "https://www.reddit.com/r/investing/comments/7pfpeq/",
        "reddit.fetch",
    ),
    Route(
        "X",
        rf"(?:mobile\.)?(?:x|twitter)\.com/(\w+)(?:/web)?/status(?:es)?/(\d+)(?:/(?:photo|video)/\d)?{_END}",
        "the post",
        "https://x.com/jack/status/20",
        "x.fetch",
    ),
    Route(
        "YouTube",
        rf"{_YOUTUBE}(?!videoseries)([\w-]{{11}})(?:/?[?&].*)?",
        "the transcript",
        "https://www.youtube.com/watch?v=GJLlxj_dtq8",
        "youtube.fetch",
    ),
    Route(
        "arXiv",
        rf"(?:export\.)?arxiv\.org/abs/((?:\d{{4}}\.\d{{4,5}}|[a-z-]+(?:\.[A-Za-z-]+)?/\d{{7}})(?:v\d+)?){_END}",
        "parts of the record",
        "https://arxiv.org/abs/1706.03762",
        "arxiv.fetch",
    ),
    Route(
        "PubMed",
        rf"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/(\d+){_END}",
        "the full text",
        "https://pubmed.ncbi.nlm.nih.gov/29768149/",
        "papers.pubmed.fetch",
    ),
    Route(
        "PMC",
        rf"(?:pmc\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pmc|europepmc\.org)/articles/(?i:PMC)?(\d+){_END}",
        "parts of the article",
        "https://pmc.ncbi.nlm.nih.gov/articles/PMC3257301/",
        "papers.pmc.fetch",
    ),
    Route(
        "DOI",
        r"(?:dx\.)?doi\.org/(10\.\d{4,9}(?:/|%2[Ff])[^?]+)\?.*",
        "the record and the full text",
        "https://doi.org/10.1371/journal.pone.0000217",
        "papers.doi.fetch",
    ),
    Route(
        "Wayback Machine",
        r"web\.archive\.org/web/(\d{1,14})(?:id_|if_)?/(https?://[^*]+?)\??",
        "the day on which this archived copy was made",
        "https://web.archive.org/web/2020/https://example.com/",
        "wayback.fetch",
    ),
)
# Spares other URLs the compiling of every pattern.
_ANY = re.compile(
    r"google|github|stack|serverfault|superuser|askubuntu|mathoverflow|ycombinator|redd|x\.com|twitter|youtu|arxiv"
    r"|ncbi|europepmc|doi\.org|archive\.org|/-/"
)


def routes_for(url: Url) -> list[Route]:
    return [route for route in ROUTES if route.match(url) is not None] if _ANY.search(url.href) else []
