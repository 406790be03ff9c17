"""How bot challenges, consent pages and demands for JavaScript look, for search and fetch alike.

Each sign is a CSS selector, or a pattern for a page's source (bytes) or its wording (text). Search asks only about a
page that has no hits, so one sign is enough there. A fetched page may be about captchas, so it needs two.
"""

CHALLENGE_HEADERS = {"cf-mitigated": "Cloudflare", "x-amzn-waf-action": "AWS WAF", "x-vercel-mitigated": "Vercel"}
# What a vendor's challenge page has, and the pages that it merely protects do not.
VENDORS = {
    "Cloudflare": rb"_cf_chl_opt|cf-browser-verification|id=.cf-error-details|id=.challenge-error-text",
    "Akamai": rb"errors&#46;edgesuite|sec-if-cpt-container|/_sec/cp_challenge|bm-verify|Reference&#32;&#35;",
    "DataDome": rb"captcha-delivery\.com(?:/(?:[ci]\.js|captcha|interstitial)|')",
    "Anubis": rb"anubis_challenge|\.within\.website/x/",
    "Imperva": rb"Incapsula incident|<iframe[^>]{0,200}_Incapsula_Resource"
    rb"|_Incapsula_Resource\?SWJIYLWA=[^<]{0,200}</script>\s{0,9}<body>\s{0,9}</body>",
    "HUMAN": rb"id=.px-captcha",
    "AWS WAF": rb"gokuProps|AwsWafIntegration\.(?:checkForceRefresh|forceRefreshToken)",
    "Kasada": rb"KPSDK\.scriptStart",
    "Sucuri": rb"sucuri_cloudproxy_js|Sucuri WebSite Firewall",
    "DDoS-Guard": rb"ddos-guard/js-challenge|check\.ddos-guard\.net",
    "Fastly": rb"<title>Client Challenge</title>",
    "Vercel": rb"<title>Vercel Security Checkpoint",
    "F5": rb"The requested URL was rejected\. Please consult|window\[.bobcmn.\]",
    "NCBI": rb"\bPOW_CHALLENGE\b",
    "Reddit": rb"name=.js_challenge",
    "SiteGround": rb"/\.well-known/sgcaptcha",
}
CHALLENGE_WIDGET = (
    ".g-recaptcha:not([data-size=invisible]), .h-captcha, .cf-turnstile, [id*=turnstile], "
    "form[action*=captcha i], form[id*=captcha i], form[id*=challenge i]"
)
CHALLENGE_TITLE = (
    r"(?i)\W*(?:just a moment|one moment,? please|pardon our interruption|access to this page has been denied"
    r"|are you (?:not )?(?:a )?(?:robot|bot|human)|robot or human|(?:ro)?bot (?:check|verification)|human verification"
    r"|(?:checking|verifying) your (?:browser|request|connection)|making sure you.re not a bot"
    r"|verif(?:y|ying) (?:that )?you(?: are|.re) (?:a )?human|\w{0,4}(?:安全|人机)验证|вы не робот)\W*"
)
# Also the titles of pages that explain these things.
AMBIGUOUS_TITLE = (
    r"(?i)\W*(?:access denied|attention required|captcha|one (?:more|last) step|request (?:blocked|rejected)"
    r"|security (?:verification|check)(?: required)?)\W*"
)
CHALLENGE_TEXT = (
    r"(?i)(?:please |^|[.!] |to |we )(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|.re) "
    r"(?:a human|human|not a (?:ro)?bot)|checking (?:your browser before|if the site connection is secure)"
    r"|enable javascript and cookies to continue|(?:unusual|automated) (?:traffic|activity|requests) from your"
    r"|(?:complete|solve) the (?:following )?(?:security check|check|captcha|challenge)\b.{0,20} to (?:access|con)"
    r"|press (?:&|and) hold to confirm|i.m not a robot|your browser will redirect to your requested content"
    r"|you(?: have|.ve) been blocked|protect the server against"
)
# Too common on ordinary pages to count there. They count where a page of results was expected and did not come.
CHALLENGE_HINT_PLACE = r"captcha|/sorry/|^wappass\.|/anomaly|/challenge|/turing/|/_bv/"
CHALLENGE_HINT_SOURCE = rb"\bPoWConfig\b"
CHALLENGE_HINT_MARKUP = (
    "[class*=captcha i], [id*=captcha i], iframe[src*=captcha i], [data-sitekey], [class*=turnstile], "
    "form[action*=anomaly], altcha-widget"
)
CHALLENGE_HINT_TEXT = (
    r"(?i)captcha|(?:not|are you) a (?:ro)?bot|(?:you are|you.re|made by) (?:a )?human|unusual traffic|proof.of.work"
    r"|automated (?:quer|request|traffic)|(?:solve|complete) the (?:following )?challenge|verification required"
    r"|(?:verifying|checking) your (?:request|browser|connection)|安全验证|验证码|не робот"
)
RATE_LIMIT_TEXT = r"(?i)too many requests|rate.?limit|\b429\b|\bquota\b|limit (?:is |was )?(?:reached|exceeded)"

CONSENT_HOST = r"(?:consent|guce|myprivacy|cookiewall)\.[^.]+\."
CONSENT_PLACE = rf"(?i)^{CONSENT_HOST}|/(?:cookie-?wall|(?:collect|cookie-?)?consent|zustimmung)\b"
CONSENT_WORDS = r"(?i)cookie|consent|einwillig|personal data|tracking|privacy"
CONSENT_TITLE = (
    r"(?i)\W*(?:before you continue|bevor (?:sie|du) zu|avant d.accéder|antes de (?:ir|continuar)|prima di continuare"
    r"|we (?:value|care about|respect) your privacy|your privacy (?:choices|matters)|cookie (?:consent|wall)$).*"
)
CONSENT_CHOICE = (
    r"(?i)accept(?: all)?(?: cookies)?|(?:i )?agree|(?:accept|agree) (?:and|&) continue|reject all|allow all"
    r"|alle akzeptieren|akzeptieren und weiter|zustimmen|tout accepter|aceptar todo|accetta tutto|akkoord"
)
CONSENT_PITCH = (
    r"(?i)\b(?:we|wir|nous|wij)\b.{0,80}\b(?:use|nutzen|verwenden|utilisons|gebruiken|partner\w*|partenaires)\b"
    r"|(?:site|website) uses cookies"
)
CONSENT_HOST_FORM = "form[action*='//consent.']"
CONSENT_FORM = f"{CONSENT_HOST_FORM}, form[class*=consent]"

PLACEHOLDER = (
    r"(?im)(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|javascript (?:is |must be )?(?:required|disabled|enabled|not (?:available|enabled))"
    r"|^\W{0,9}(?:(?:loading|redirecting)\b[\w ]{0,30}|please wait|加载中)\W{0,9}$"
    r"|if you(?: are|.re) not redirected"
)
