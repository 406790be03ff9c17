"""What walls have: selectors for their markup, and patterns for their source (bytes) and their wording (text)."""

SCRIPTS = "script:not([type*=json])"
FURNITURE = "nav, aside, footer, body > header, [role=navigation], [role=contentinfo], [role=banner]"
OVERLAYS = (
    '[hidden], [aria-hidden=true], [style*="display:none"], [style*="display: none"], div.modal, div.dropdown-menu'
)
MOUNTS = (
    "main, app-root, ion-app, redoc, rapi-doc, #root, #app, #__next, #__nuxt, #___gatsby, #svelte, #q-app, #mount, "
    "#swagger-ui, #react-root, #react-app, #vue-app, #app-root, #main-app, #spa-root"
)
PLACEHOLDER = (
    r"(?im)(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|javascript (?:is |must be )?(?:required|disabled|enabled|not (?:available|enabled))"
    r"|^\W{0,9}(?:(?:loading|redirecting)\b[\w ]{0,30}|please wait|加载中)\W{0,9}$"
    r"|if you(?: are|.re) not redirected"
)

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
    "SiteGround": rb"/\.well-known/sgcaptcha",
}
CHALLENGE_WIDGET = (
    ".g-recaptcha:not([data-size=invisible]), .h-captcha, .cf-turnstile, [id*=turnstile], "
    "form[action*=captcha i], form[id*=captcha i], form[id*=challenge i]"
)
FORM_FIELDS = "textarea:not([name*=captcha]):not([name=q]), input[type=email], input[type=password], input[type=tel]"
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

LOGIN_TITLE = (
    r"(?i)\W*(?:please )?(?:log ?[io]n|sign[ -]?(?:in|on)|anmeld(?:en|ung)|einloggen|connexion|se connecter"
    r"|inicia[r ]+sesión|accedi|entrar|inloggen|zaloguj się|войти|вход|登录|登入|ログイン|로그인)"
    r"(?: page| required| or (?:sign up|register)| ?to(?: [\w.]+){1,3})?\W*"
)
LOGIN_DEMAND = (
    r"(?i)(?:log ?in|sign ?in|log into|logged[ -]in|signed in)(?: or [\w ]{1,25})? to "
    r"(?:continue|view|see|read|access|do that|your account)|(?:login|authentication) (?:is )?required"
    r"|(?:content|page|post) is password.protected"
)
SINGLE_SIGN_ON = (
    r"(?i)(?:continue|sign in|log in) with (?:google|github|gitlab|microsoft|apple|facebook|okta|sso|e-?mail)"
)
PASSWORD_FIELD = "input[type=password]"
ACCOUNT_FIELD = "input[type=email], input[name*=user i], input[name*=login i], input[name=identifier]"

CONSENT_PLACE = (
    r"(?i)^(?:consent|guce|myprivacy|cookiewall)\.|/(?:cookie-?wall|(?:collect|cookie-?)?consent|zustimmung)\b"
)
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

PAYWALL_TEXT = (
    r"(?i)(?:subscribe|sign (?:in|up)|log ?in|register|create an? (?:free )?account|become a \w+)[\w ]{0,25} to "
    r"(?:continue|keep) reading|(?:subscribe|log ?in|sign in)[\w ]{0,15} to (?:read|unlock) (?:the (?:full|rest)|this)"
    r"|this (?:post|article|story|content) is (?:only |exclusively )?(?:for"
    r"|available to) (?:pa\w+ )?(?:subscribers|members)"
    r"|member-only story|réservée? aux abonnés|weiterlesen mit \w+\+|exclusivo para suscriptores"
)
PAYWALL_MARK = rb'AccessibleForFree"\s*:\s*"?[Ff]alse'
