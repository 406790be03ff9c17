from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.searching.links import destination, page_key


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("https://A.example:443/Path/?b=2&a=%7e#part", "https://A.example:443/Path/?b=2&a=%7e#part"),
        ("https://a.example/?utm_source=x&id=1&fbclid=2&ref=main", "https://a.example/?id=1&ref=main"),
        ("https://a.example/p?gclid=1#:~:text=bees", "https://a.example/p"),
        ("https://a.example/a b\nTitle: c", "https://a.example/a%20bTitle:%20c"),
        ("https://a.example/l/?uddg=https%3A%2F%2Fb.example", "https://a.example/l/?uddg=https%3A%2F%2Fb.example"),
        ("https://www.bing.com/ck/a?u=a1L2ltYWdlcw", None),
        ("https://www.bing.com/ck/a?u=a1_", None),
        ("https://www.baidu.com/link?url=opaque", None),
        ("https://www.googleadservices.com/pagead/aclk?x", None),
        ("javascript:alert(1)", None),
    ],
)
def test_a_link_leads_to_its_page_or_nowhere(link, url):
    assert destination(link) == url


@given(st.text("aZ9/+%&=?é-_.~", max_size=30))
def test_wrapping_and_unwrapping_changes_nothing(path):
    url = f"https://a.example/{path}"
    inner = f"https://www.google.com/url?q={quote(url, safe='')}&sa=U"
    assert destination(f"https://duckduckgo.com/l/?uddg={quote(inner, safe='')}&rut=1") == url


def test_spellings_of_a_page_are_one_and_other_pages_are_not():
    same = ["https://a.example/p", "https://A.EXAMPLE:443/p/", "http://www.a.example/p#top"]
    others = ["https://a.example/P", "https://a.example/p?n=2", "https://a.example:8443/p", "https://a.example/p#/app"]
    assert len(set(map(page_key, same))) == 1
    assert len(set(map(page_key, same + others))) == 1 + len(others)
