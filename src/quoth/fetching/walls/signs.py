"""Signs of the walls that only a fetch meets: logins, paywalls and empty shells. `quoth.wall_signs` has the rest."""

SCRIPTS = "script:not([type*=json])"
FURNITURE = "nav, aside, footer, body > header, [role=navigation], [role=contentinfo], [role=banner]"
OVERLAYS = (
    '[hidden], [aria-hidden=true], [style*="display:none"], [style*="display: none"], div.modal, div.dropdown-menu'
)
MOUNTS = (
    "main, app-root, ion-app, redoc, rapi-doc, #root, #app, #__next, #__nuxt, #___gatsby, #svelte, #q-app, #mount, "
    "#swagger-ui, #react-root, #react-app, #vue-app, #app-root, #main-app, #spa-root"
)
FORM_FIELDS = "textarea:not([name*=captcha]):not([name=q]), input[type=email], input[type=password], input[type=tel]"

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
NOT_FOUND = (
    r"(?i)\b404\b|not (?:be )?found|n.t (?:be found|find|exist)|not (?:find|exist)|no such page"
    r"|nicht gefunden|introuvable|no encontrad|não encontrad|non trovat|не найден|不存在|未找到|見つかりません"
)
CONSENT_ACTION = rb"""(?:action|ACTION)\s*=\s*["']?(?:https?:)?//consent\."""
FRAMESET = rb"<(?i:frameset)"
FRAMES = "frame[src], iframe[src], embed[src], object[data]"
PASSWORD_FIELD = "input[type=password]"
ACCOUNT_FIELD = "input[type=email], input[name*=user i], input[name*=login i], input[name=identifier]"

# In lower case. The pattern is slow, so it is tried only on lines that have a hint.
PAYWALL_HINTS = ("subscribe", "reading", "to read", "unlock", "member", "abonné", "weiterlesen", "suscriptores")
PAYWALL_TEXT = (
    r"(?:subscribe|sign (?:in|up)|log ?in|register|create an? (?:free )?account|become a \w+)[\w ]{0,25} to "
    r"(?:continue|keep) reading|(?:subscribe|log ?in|sign in)[\w ]{0,15} to (?:read|unlock) (?:the (?:full|rest)|this)"
    r"|this (?:post|article|story|content) is (?:only |exclusively )?(?:for"
    r"|available to) (?:pa\w+ )?(?:subscribers|members)"
    r"|member-only story|réservée? aux abonnés|weiterlesen mit \w+\+|exclusivo para suscriptores"
)
PAYWALL_PROPERTY = b"AccessibleForFree"
PAYWALL_MARK = PAYWALL_PROPERTY + rb'"\s*:\s*"?[Ff]alse'
