"""Result pages in each engine's markup, written for these tests, and engines on the rig that serve them."""

import base64
import hashlib
import re
import time
from html import escape
from urllib.parse import quote

from rig.site import Reply

QUERY = "wooden beehive"
HOSTS = {
    "bing": "www.bing.com",
    "brave": "search.brave.com",
    "google": "www.google.com",
    "duckduckgo": "html.duckduckgo.com",
    "mojeek": "www.mojeek.com",
    "yahoo": "search.yahoo.com",
    "yandex": "yandex.com",
    "baidu": "www.baidu.com",
}
CHALLENGE = "<title>One moment</title><form id=challenge-form><p>Show that you are not a robot.</p></form>"
NOTHING = "<main><p>Your search did not match any documents.</p></main>"

_MARKUP = {
    "bing": '<li class="b_algo"><div><a href="{bing}"><cite>{url}</cite></a></div><h2><a href="{bing}">{title}</a></h2>'
    '<div class="b_caption"><p>{text}</p></div></li>',
    "brave": '<div data-type="web"><a href="{url}"><div>A site<cite>{url}</cite></div><div class="title">{title}</div>'
    '</a><div class="generic-snippet"><div class="content">{text}</div></div></div>',
    "google": '<div><div><a href="/url?q={quoted}&amp;sa=U"><span>{title}</span> <span>a.example › p</span></a></div>'
    "<div><table><tr><td>{text}</td></tr></table></div></div>",
    "duckduckgo": '<div class="result result__body"><h2>'
    '<a class="result__a" href="//duckduckgo.com/l/?uddg={quoted}&amp;rut=1">'
    '{title}</a></h2><a class="result__snippet" href="{url}">{text}</a></div>',
    "mojeek": '<li><h2><a href="{url}">{title}</a></h2><p class="s">{text}</p></li>',
    "yahoo": '<div class="algo"><div class="compTitle"><a href="https://r.search.yahoo.com/_ylt=A/RV=2/RU={quoted}/RK=2/'
    'RS=x"><h3>{title}</h3></a></div><div class="compText"><p>{text}</p></div></div>',
    "yandex": '<li class="serp-item"><a class="OrganicTitle-Link" href="{url}"><h2>{title}</h2></a>'
    '<div class="OrganicText">{text}</div></li>',
    "baidu": '<div class="result" mu="{url}"><h3><a href="http://www.baidu.com/link?url=opaque">{title}</a></h3>'
    '<div class="c-abstract">{text}</div></div>',
}
_LISTS = {"mojeek": '<ul class="results-standard">{}</ul>', "baidu": '<div id="content_left">{}</div>'}


def items(host="a.example", count=10, first=0, topic="wooden beehive"):
    """Each is a title, a URL and a snippet."""
    return [
        (f"The {topic}, part {n}", f"https://{host}/{n}", f"All that there is to know of the {topic}, from A to Z.")
        for n in range(first, first + count)
    ]


def urls(found):
    return [url for _, url, _ in found]


def results_page(engine, found):
    blocks = "".join(
        _MARKUP[engine].format(
            title=escape(title),
            url=escape(url),
            text=escape(text),
            quoted=quote(url, safe=""),
            bing=f"https://www.bing.com/ck/a?!&amp;p=1&amp;u=a1{base64.urlsafe_b64encode(url.encode()).decode().strip('=')}",
        )
        for title, url, text in found
    )
    menu = '<nav><a href="https://maps.example/">Maps</a><a href="https://mail.example/">Mail</a></nav>'
    return (
        f"<!doctype html><title>Search</title>{menu}<main>{_LISTS.get(engine, '<div>{}</div>').format(blocks)}</main>"
    )


def scrambled(page):
    """With every class name and id changed."""

    def scramble(found):
        names = (f"x{hashlib.sha256(name.encode()).hexdigest()[:6]}" for name in found[3].split())
        return f'{found[1]}"{" ".join(names)}"'

    return re.sub(r"""(\s(?:class|id)=)(["'])(.*?)\2""", scramble, page, flags=re.DOTALL)


def hang(request):
    request.wait_for_hangup()


def after(seconds, reply):
    def answer(_):
        time.sleep(seconds)
        return reply

    return answer


def serve(internet, engine, *answers):
    """An answer may also be a list of items, or a page."""
    site = internet.site(HOSTS[engine])
    pages = (results_page(engine, answer) if isinstance(answer, list) else answer for answer in answers)
    site.on("*", *(Reply(page) if isinstance(page, str) else page for page in pages))
    return site


def serve_wikipedia(internet, *titles, host="en.wikipedia.org"):
    articles = [{"title": title, "snippet": 'A <span class="searchmatch">hive</span> &amp; more'} for title in titles]
    site = internet.site(host)
    site.serve("/w/api.php", {"query": {"search": articles}})
    return site
