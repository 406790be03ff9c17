import pytest


@pytest.mark.parametrize(
    ("setter", "domain", "receiver", "is_sent"),
    [
        ("shop.co.uk", "co.uk", "bank.co.uk", False),
        ("ann.github.io", ".github.io", "bob.github.io", False),
        ("id.shop.co.uk", "shop.co.uk", "news.shop.co.uk", True),
    ],
)
async def test_a_cookie_stays_within_its_site(web, internet, setter, domain, receiver, is_sent):
    cookie = {"Set-Cookie": f"id=1; Domain={domain}; HttpOnly"}
    await web.fetch(internet.site(setter).redirect("/", to=internet.site(receiver).serve("/"), headers=cookie))
    assert ("Cookie" in internet.site(receiver).requests[0].headers) == is_sent
