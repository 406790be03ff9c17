"""What ranking knows of languages: their small words, their stems, and what a question asks for."""

import re
from collections.abc import Callable

import Stemmer

# Folded, like the text that they are compared with.
_SMALL_WORDS = """
    english: a about an and any are as at be been being by can could did do does for from had has have how i if in into
        is it its many me much my of on or our s should so some than that the their them there these they this those to
        was we were what when where which who whom whose why will with would you your
        after also before between during each other such;
    german: auf das dem den der die ein eine fur ist man mit nicht sich sind und von wann warum was welche wer wie wo;
    french: au avec ce comment dans de des du en est et la le les ou par pas pour quand que quel quelle qui sur un une;
    spanish: como con cual cuando de del donde el en es la las los para por que quien se un una y;
    italian: che chi come con cosa del della di dove e gli il la non per quale quando sono un una;
    portuguese: como da das de do dos e em na nao no o onde os para qual quando que quem um uma;
    dutch: dat de een en het hoe in is met niet op van voor waar wanneer wat wie zijn;
    swedish: ar att av det en ett for hur inte med nar och pa som till vad vem;
    polish: co czy do gdzie i jak jest kiedy na nie sie to w z ze;
    turkish: bir bu da de icin ile nasil ne nedir olarak ve;
    finnish: ei etta ja joka kuin mika miten oli on ovat;
    russian: в где для и из как какои когда кто на не о по с что это;
    greek: για και με να ποιοσ πωσ τι την το του;
    arabic: الى على عن في كيف ما متى من هل
"""
_STOP_SETS = {name[:-1]: frozenset(words) for name, *words in map(str.split, _SMALL_WORDS.split(";"))}
_SAMPLE_CHARS = 3000

# Forms that no stemmer relates.
_IRREGULAR = """
    begin began begun, bear born birth, build built, buy bought, break broke broken, bring brought, child children,
    choose chose chosen, come came, die died death dead, draw drew drawn, drive drove driven, eat ate eaten,
    fall fell fallen, fight fought, find found, fly flew flown, give gave given, go went gone, grow grew grown growth,
    hold held, keep kept, know knew known, lead led, leave left, lose lost loss, make made, man men, mean meant,
    meet met, mouse mice, pay paid, rise rose risen, run ran, say said, see saw seen, sell sold, send sent,
    shoot shot, sing sang sung singer, sink sank sunk, speak spoke spoken, spend spent, stand stood, take took taken,
    teach taught, tell told, think thought, throw threw thrown, wear wore worn, win won winner, woman women,
    write wrote written writer, become became, index indices, catch caught, hide hid hidden
"""
FORMS = {word: tuple(group.split()) for group in _IRREGULAR.split(",") for word in group.split()}

# Everyday words that a question and its answer often differ in.
_SYNONYMS = """
    movie film, start begin, end finish conclude, play portray, kid child, buy purchase, big large, small little,
    fast quick, make create generate, delete remove, error failure exception, fix resolve solve,
    setting option parameter, folder directory, show display print output list view, run execute,
    exclude ignore skip omit, specific specify given, all every, stop terminate cancel, change modify,
    get obtain retrieve, cost price, need require, allow permit enable, maximum max limit, minimum min, author writer,
    release publish premiere, found establish, located situated, called named known, cause reason, goal aim purpose,
    job role, spouse wife husband married, first 1st, second 2nd 2 two, third 3rd 3 three, fourth 4th 4 four,
    fifth 5th 5 five, 6 six sixth, 7 seven seventh, 8 eight eighth, 9 nine ninth, 10 ten tenth, last final latest
"""
SYNONYMS = {word: tuple(group.split()) for group in _SYNONYMS.split(",") for word in group.split()}

# Words that say what to do with a subject, and are no part of it.
_ASKING = """
    all article brief briefly complete content contents describe description detail details discussion doc docs
    document documentation dr entire every everything explain extract fetch file find full general get gist give going
    here high idea ideas important info information key level list main me mention mentioned need outline overview
    page paper please point points post provide quick read readme report return say says section short show site sum
    summarise summarize summary takeaways tell text thread tl tldr topic topics up us want website whole
"""
# With one of these, or with no word at all, a query of such words is about the page as a whole.
_WHOLE_PAGE = """
    article content contents document everything gist outline overview page paper points resumen resumir riassunto
    site summarise summarize summary takeaways tl tldr topic topics website zusammenfassung
"""
WHOLE_PAGE_WORDS = frozenset(_WHOLE_PAGE.split())
ASKING_WORDS = WHOLE_PAGE_WORDS | frozenset(_ASKING.split())
# These too, beside the name of a unit: "what changed in 2.1", "the function parse".
_UNIT_WORDS = """
    added api available change changed changelog changes chapter class code command define defined definition endpoint
    entry fix fixed fixes flag flags function implementation interface mean means method new notes option options
    release source struct support supported type use used version work works
"""
UNIT_WORDS = ASKING_WORDS | frozenset(_UNIT_WORDS.split())

_SCRIPTS = {
    "Japanese": "\u3040-\u30ff",
    "Korean": "\uac00-\ud7af",
    "Chinese": "\u3400-\u9fff",
    "Thai": "\u0e00-\u0e7f",
    "Hebrew": "\u0590-\u05ff",
    "Greek": "\u0370-\u03ff",
    "a language in Arabic script": "\u0600-\u06ff",
    "a language in Devanagari": "\u0900-\u097f",
    "a language in Cyrillic": "\u0400-\u04ff",
}
_MONTH = "(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
_NUMBER = r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand|million)\b"
# What a question asks for, and what an answer of that kind has in it.
_ANSWER_KINDS = (
    (
        r"\bwhen\b|\b(?:what|which) (?:year|date|day|century)|\b(?:wann|quand|cuando|когда)\b|何時|何时|[何哪].?年",
        rf"\b[12]\d{{3}}\b|\d年|{_MONTH}",
    ),
    (r"\bhow (?:many|much|long|old|far|big|large|tall|high)|\b(?:percent|number of|rate|combien)|多少|[幾几]", _NUMBER),
    (r"\bwho(?:m|se)?\b", r"[a-z,|] [A-Z][a-z]+ [A-Z][a-z]"),
    (r"\bwhere\b", r"\b(?:in|at|near|from) (?:the )?[A-Z]"),
    (r"\bwhy\b", r"\b(?:because|due to|since|reason|so that|in order to)\b"),
    (r"\bhow (?:do|to|can)\b|\b(?:example|syntax|usage|command)", r"```|~~~"),
)


def language_of(folded: str) -> str:
    middle = max(0, len(folded) // 2 - _SAMPLE_CHARS // 2)  # the top of a page is menus
    words = folded[middle : middle + _SAMPLE_CHARS].split()
    return max(_STOP_SETS, key=lambda language: sum(map(_STOP_SETS[language].__contains__, words)))


def language_name(folded: str) -> str | None:
    """For telling the model, so only where the signs are clear."""
    middle = max(0, len(folded) // 2 - _SAMPLE_CHARS // 2)
    sample = folded[middle : middle + _SAMPLE_CHARS]
    language, words = language_of(sample), sample.split()
    share = sum(map(_STOP_SETS[language].__contains__, words)) / max(1, len(words))
    if not sample.isascii():
        letters = sum(map(str.isalpha, sample))
        for name, script in _SCRIPTS.items():
            if len(re.findall(f"[{script}]", sample)) > letters / 8:
                is_russian = language == "russian" and re.search("[ыэ]", sample) and "і" not in sample
                return "Russian" if is_russian else name
    return language.title() if share >= 0.1 else None


def stop_words(language: str) -> frozenset[str]:
    """Agents ask in English about pages in any language."""
    return _STOP_SETS[language] | _STOP_SETS["english"]


def stemmer(language: str) -> Callable[[str], str]:
    """A new one each time: they are cheap, and not safe across threads."""
    stem: Callable[[str], str] = Stemmer.Stemmer(language).stemWord
    return stem


def answer_pattern(folded_query: str) -> re.Pattern[str] | None:
    return next((re.compile(has) for asks, has in _ANSWER_KINDS if re.search(asks, folded_query)), None)


def asks_for_fact(folded_query: str) -> bool:
    """A date, a number, a person, a place or a reason: any kind of answer but an example."""
    return any(re.search(asks, folded_query) for asks, _ in _ANSWER_KINDS[:-1])
