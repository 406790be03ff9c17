"""Dates as engines write them. Pure, but for today's date."""

import re
from datetime import UTC, datetime, timedelta

from quoth.dates import days_in

# Not "3 months ago", which is no day at all.
_UNIT_HOURS = {"second": 0, "minute": 0, "hour": 1, "day": 24, "week": 168, "分钟": 0, "小时": 1, "天": 24}
_AGO = re.compile(rf"(\d{{1,3}}) ?({'|'.join(_UNIT_HOURS)})(?:s? ago|前)", re.IGNORECASE)
_WEEKDAY = re.compile(r"(?:[A-Za-z]{3}, )?")
_TIME = re.compile(r"(?:[T ]\d\d:[\d:.+Z-]+(?: GMT)?)?")
# Without a mark after it, a date is the first words of a sentence.
_SEPARATOR = re.compile(r" ?[·—] ?| [-–] ?|(?<=[日前]) ")


def parse_date(text: str) -> str | None:
    """YYYY-MM-DD, if the text is a date and nothing else."""
    text = text.strip()
    if ago := _AGO.fullmatch(text):
        return (datetime.now(UTC) - timedelta(hours=int(ago[1]) * _UNIT_HOURS[ago[2].lower()])).date().isoformat()
    alone = (
        day for day, start, end in days_in(text) if _WEEKDAY.fullmatch(text[:start]) and _TIME.fullmatch(text[end:])
    )
    return next(alone, None)


def split_date(snippet: str) -> tuple[str | None, str]:
    """The date that an engine put before a snippet, and the rest."""
    if (mark := _SEPARATOR.search(snippet)) and (day := parse_date(snippet[: mark.start()])):
        return day, snippet[mark.end() :]
    return None, snippet
