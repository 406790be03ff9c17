"""Dates as engines write them. Pure, but for today's date."""

import re
from datetime import UTC, date, datetime, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)", r"(?P<year>(?:19|20)\d\d)"
_UNIT_HOURS = {"second": 0, "minute": 0, "hour": 1, "day": 24, "week": 168, "分钟": 0, "小时": 1, "天": 24}
# No form with slashes: 01/02/2024 is two different days. Nor "3 months ago", which is no day at all.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_YEAR}-(?P<month>\d\d)-{_DAY}(?:[T ]\d\d:[\d:.+Z-]+)?",
        rf"{_MONTH} {_DAY}, {_YEAR}",
        rf"(?:[a-z]{{3}}, )?{_DAY} {_MONTH},? {_YEAR}(?: [\d:]{{8}} GMT)?",
        rf"{_DAY}\.(?P<month>\d\d?)\.{_YEAR}",
        rf"{_YEAR}年(?P<month>\d\d?)月{_DAY}日",
        rf"(?P<count>\d{{1,3}}) ?(?P<unit>{'|'.join(_UNIT_HOURS)})(?:s? ago|前)",
    )
]
# Without a mark after it, a date is the first words of a sentence.
_SEPARATOR = re.compile(r" ?[·—] ?| [-–] ?|(?<=[日前]) ")


def parse_date(text: str) -> str | None:
    """YYYY-MM-DD, if the text is a date and nothing else."""
    return next((_iso(found) for form in _FORMS if (found := form.fullmatch(text.strip()))), None)


def split_date(snippet: str) -> tuple[str | None, str]:
    """The date that an engine put before a snippet, and the rest."""
    if (mark := _SEPARATOR.search(snippet)) and (day := parse_date(snippet[: mark.start()])):
        return day, snippet[mark.end() :]
    return None, snippet


def _iso(found: re.Match[str]) -> str | None:
    if "unit" in found.re.groupindex:
        hours = int(found["count"]) * _UNIT_HOURS.get(found["unit"].lower(), 0)
        return (datetime.now(UTC) - timedelta(hours=hours)).date().isoformat()
    month = found["month"].lower()
    try:
        number = int(month) if month.isdecimal() else _MONTHS.index(month) + 1
        return date(int(found["year"]), number, int(found["day"])).isoformat()
    except ValueError:
        return None
