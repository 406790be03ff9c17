import pytest
from rig.site import PROSE, Reply, page

from quoth.errors import Blocked, ConsentRequired, HTTPError, LoginRequired, NeedsJavaScript, Unreadable

MENU = "<nav>" + "".join(f'<a href="/{name}">{name}</a> ' for name in ("Home", "Shop", "Help", "About")) + "</nav>"
LOGIN_FORM = '<form><label>Name</label><input name="user"><input type="password"><button>Go</button></form>'
COOKIES = "<p>We and our partners use cookies to measure audiences and to show advertising that suits you.</p>"
FOOTER = (
    "<footer>" + "<h4>More</h4><p>Hive Club is a registered charity, and its members keep bees.</p>" * 6 + "</footer>"
)
AGREE = '<input type="submit" value="Accept all">'
FINNISH = (
    "Valitettavasti tämä sivusto ei toimi kunnolla näillä selaimen asetuksilla. Muuta niitä ja yritä sitten uudelleen."
)
BUNDLE = '<script src="/app.js"></script>'
INDEX = "".join(f'<li><a href="/{number}">Thread {number}: swarms in May</a></li>' for number in range(60))


def html(title, body):
    return f"<!doctype html><html><head><title>{title}</title></head><body>{body}</body></html>"


CHALLENGES = {
    "Cloudflare": html("Un instant…", "<script>window._cf_chl_opt={cType:'managed'}</script>"),
    "Akamai": html("Access Denied", "<p>Reference 18.4f https&#58;&#47;&#47;errors&#46;edgesuite&#46;net&#47;18</p>"),
    "DataDome": html(
        "a.example", '<p>Please enable JS</p><script src="https://ct.captcha-delivery.com/c.js"></script>'
    ),
    "Anubis": html("Making sure you're not a bot!", f'<p>{PROSE * 3}</p><script id="anubis_challenge">{{}}</script>'),
    "NCBI": html("Preparing to download", "<p>One moment.</p><script>const POW_CHALLENGE = 'a'</script>"),
    "Reddit": html("Reddit", '<form hidden><input name="js_challenge"></form>' + BUNDLE),
    "challenge": html("Shop", MENU + '<p>Please verify you are a human.</p><div class="h-captcha"></div>'),
    "bot": html("Hives", MENU + '<p>Tick the box to go on.</p><div class="cf-turnstile"></div>' + FOOTER),
    "bot challenge": html("Hives", '<h4>Click to go on</h4><form action="/validateCaptcha"><button>Go</button></form>'),
}
WALLS = [
    (LoginRequired, html("Sign in · Hive Club", MENU + "<h1>Sign in</h1>" + LOGIN_FORM)),
    (LoginRequired, html("Hive Club", MENU + "<main><p>You must be logged in to view this page.</p></main>")),
    (LoginRequired, html("Anmelden – Imkerverein", "<h1>Anmelden</h1>" + LOGIN_FORM)),
    (ConsentRequired, html("Before you continue", COOKIES + "<button>Accept all</button><button>Reject all</button>")),
    (ConsentRequired, html("Hive News", f'<div role="dialog">{COOKIES}<button>I agree</button></div>')),
    (NeedsJavaScript, html("App", '<div id="root"></div><script src="/app.js"></script>')),
    (
        NeedsJavaScript,
        html("App", '<noscript>You need to enable JavaScript to run this app.</noscript><script src="/a">'),
    ),
    (NeedsJavaScript, html("App", MENU + '<div id="app"><p>Loading…</p></div><script src="/app.js"></script>')),
    (LoginRequired, html("Hives", MENU + "<h1>Welcome back</h1>" + LOGIN_FORM + FOOTER)),
    (LoginRequired, html("Hives", '<h1>Sign in to Hives</h1><p><a href="/g">Continue with GitHub</a></p>' + FOOTER)),
    (
        ConsentRequired,
        html("Hives", f"{COOKIES}<p>Or read without advertising for €3 a month, as long as you like.</p>{AGREE}"),
    ),
    (NeedsJavaScript, html("App", MENU + '<div id="root"><div class="spinner"></div></div>' + FOOTER + BUNDLE)),
    (NeedsJavaScript, html("App", MENU + "<main></main>" + FOOTER + BUNDLE)),
    (NeedsJavaScript, html("Moved", "<p>Redirecting to the new page.</p><script>location.replace(next())</script>")),
    (NeedsJavaScript, html("Sovellus", f"<noscript><p>{FINNISH}</p></noscript><div id=x></div>" + BUNDLE)),
    (NeedsJavaScript, html("Sovellus", MENU + '<div id="app"><p>Ladataan tietoja…</p></div>' + BUNDLE)),
    (LoginRequired, html("Tervetuloa", LOGIN_FORM.replace("<label>", f"<p>{FINNISH}</p><p>{FINNISH}!</p><label>"))),
    (
        ConsentRequired,
        html("Ennen kuin jatkat", f"<p>{PROSE}</p>" * 30 + '<form action="https://consent.a.example/s">'),
    ),
    (Unreadable, html("Nothing", "")),
]
CONTENT = [
    html("Hives", f"<noscript>JavaScript is disabled.</noscript><main><ul>{INDEX[:400]}</ul></main>" + BUNDLE),
    html("Hives", f"<main><noscript>JavaScript is disabled.</noscript><p>{PROSE}</p></main>" + BUNDLE),
    page(f'{PROSE}<div role="dialog"><form action="https://consent.a.example/s"></form></div>'),
    html("Hives", f"<noscript><article><h1>Swarms</h1><p>{PROSE}</p></article></noscript>" + BUNDLE),
    page(f'{PROSE}<iframe src="/map"></iframe><noscript><meta http-equiv="refresh" content="0;url=/"></noscript>'),
    html("Status", "<p>All is well.</p>"),
    html(
        "Hours", MENU + '<main><h1>Hours</h1><p>Saturdays, eight to noon.</p></main><script src="/count.js"></script>'
    ),
    html("Swarm in a chimney", f"<aside>{LOGIN_FORM}</aside><main><h1>Swarm in a chimney</h1><p>{PROSE}</p></main>"),
    page(
        "Open the hive scale's page and log in with the password on its label. " + PROSE, "How to log in to the scale"
    ),
    page(f'A page titled "Just a moment" sets _cf_chl_opt and says: verify you are human. {PROSE * 7}', "Captchas"),
    page(f'{PROSE}<div id="fb-root"></div><script src="/like.js"></script>'),
    page("Your role lacks the permission to weigh hives.", "Access denied - Knowledge base"),
    page(f'{PROSE}<form><input type="email"></form>', "Sign up for the autumn workshop"),
    page(
        f'{PROSE}<form><textarea></textarea>Please confirm you are not a robot.<div class="g-recaptcha"></div></form>'
    ),
    page(head='<link rel="preconnect" href="https://geo.captcha-delivery.com">'),
    page("We use two cookies: one keeps you signed in, and one keeps your language.", "Cookie policy") + AGREE,
    html("Forum", f"<div>{LOGIN_FORM}</div><main><h1>Forum</h1><ul>{INDEX}</ul></main>"),
    page(PROSE * 3, "CAPTCHA - Hive Encyclopedia"),
    page(head='<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>'),
    html("Hours", f'<div role="dialog">{COOKIES}<button>Accept all</button></div><main><p>{PROSE}</p></main>'),
]


@pytest.fixture
def web(new_web):
    return new_web(allow_private=True, render=False)


@pytest.mark.parametrize("status", [200, 401, 403, 429])
@pytest.mark.parametrize("vendor", CHALLENGES)
async def test_a_challenge_is_named_whatever_its_status(web, site, vendor, status):
    with pytest.raises(Blocked, match=vendor):
        await web.fetch(site.serve("/", CHALLENGES[vendor], status=status, headers={"Retry-After": "0"}))
    tries = 3 if status == 429 else 1
    assert [request.is_browser for request in site.requests] == [True] * tries + [False] * tries


async def test_a_challenge_that_spares_the_other_identity_gives_the_page(web, site):
    url = site.on("/", lambda request: Reply(CHALLENGES["Anubis"] if request.is_browser else page("Welcome in.")))
    assert "Welcome in." in (await web.fetch(url)).text


@pytest.mark.parametrize(("error", "body"), WALLS)
async def test_a_wall_is_its_own_error_and_is_never_cached(web, site, error, body):
    url = site.on("/", Reply(body, headers={"Cache-Control": "max-age=600"}), Reply(page()))
    with pytest.raises(error):
        await web.fetch(url)
    assert PROSE in (await web.fetch(url)).text


async def test_a_redirect_to_a_login_page_is_a_wall(web, site):
    site.serve("/users/sign_in", html("Hive Club", f"<p>{PROSE}</p>{LOGIN_FORM}"))
    with pytest.raises(LoginRequired):
        await web.fetch(site.redirect("/report", to="/users/sign_in?next=/report"))


async def test_a_challenge_with_no_body_is_known_by_its_header(web, site):
    with pytest.raises(Blocked, match="AWS WAF"):
        await web.fetch(site.serve("/", "", status=202, headers={"X-Amzn-Waf-Action": "challenge"}))


async def test_a_page_about_logins_may_redirect_to_itself(web, site):
    site.serve("/docs/auth/", page("Send your key."))
    assert "Send your key." in (await web.fetch(site.redirect("/docs/auth", to="/docs/auth/"))).text


@pytest.mark.parametrize("body", CONTENT)
async def test_a_short_page_or_one_about_walls_is_content(web, site, body):
    result = await web.fetch(site.serve("/", body))
    assert result.text
    assert "Note:" not in str(result)


@pytest.mark.parametrize(
    "body",
    [
        page(f"{PROSE}</p><p>Subscribe to continue reading."),
        page(head='<script type="application/ld+json">{"@type":"Article","isAccessibleForFree":false}</script>'),
    ],
)
async def test_a_paywalled_opening_comes_with_a_note(web, site, body):
    result = await web.fetch(site.serve("/", body))
    assert PROSE in result.text
    assert "paywall" in str(result)


async def test_a_page_that_is_partly_there_says_how_to_get_the_rest(web, site):
    body = html("Hives", f'<main><p>{PROSE}</p><div id="root"></div></main><script src="/app.js"></script>')
    result = await web.fetch(site.serve("/", body))
    assert PROSE in result.text
    assert "QUOTH_RENDER" in str(result)


async def test_a_challenges_refresh_is_not_followed_and_the_other_identity_starts_over(web, site):
    refresh = '<meta http-equiv="refresh" content="0;url=/pass">'
    site.serve("/check", CHALLENGES["Anubis"].replace("<head>", f"<head>{refresh}"))
    url = site.on("/", lambda request: Reply("", 302, {"Location": "/check"}) if request.is_browser else Reply(page()))
    assert PROSE in (await web.fetch(url)).text
    assert [request.path for request in site.requests] == ["/", "/check", "/"]


async def test_a_long_challenge_is_one_still(web, site):
    with pytest.raises(Blocked, match="Anubis"):
        await web.fetch(site.serve("/", CHALLENGES["Anubis"].replace(PROSE * 3, PROSE * 40)))


async def test_a_401_without_a_vendors_mark_is_a_login(web, site):
    with pytest.raises(LoginRequired):
        await web.fetch(site.serve("/", html("401", "<p>Kein Zugang.</p>"), status=401))


async def test_a_vendors_page_for_a_site_that_is_down_is_no_challenge(web, site):
    with pytest.raises(HTTPError, match="server error"):
        await web.fetch(site.serve("/", html("Error", '<div id="cf-error-details">Host error</div>'), status=522))


async def test_a_long_page_with_a_password_and_the_way_back_is_a_login(web, site):
    site.serve("/tili", html("Tili", f"<p>{PROSE}</p>" * 30 + LOGIN_FORM))
    with pytest.raises(LoginRequired):
        await web.fetch(site.redirect("/report", to="/tili?paluu=%2Freport"))
