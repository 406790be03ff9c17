"""Days as people write them. Pure."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache

_MONTHS = (
    "jan january januar jänner janvier janv enero gennaio janeiro januari",
    "feb february februar février févr febrero febbraio fevereiro februari",
    "mar march märz mars marzo março maart",
    "apr april avril abril aprile",
    "may mai mayo maggio maio mei",
    "jun june juni juin junio giugno junho",
    "jul july juli juillet julio luglio julho",
    "aug august août agosto augustus",
    "sep sept september septembre septiembre settembre setembro",
    "oct october oktober okt octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dezember dez décembre diciembre dicembre dezembro",
)
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


@cache
def _forms() -> re.Pattern[str]:
    year, day, name = r"((?:19|20)\d\d)", r"(\d\d?)(?:st|nd|rd|th|er)?", r"([^\W\d_]{3,10})\.?"
    forms = (
        rf"{year} ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)[日일]?",
        rf"\b{name} {day},? {year}",
        rf"{day}\.?[ -](?:de |of )?{name},?[ -](?:de )?{year}",
        rf"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?{year}",
    )
    return re.compile(rf"(?<![\d.])(?:{'|'.join(forms)})(?!\d)")


def days_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each day in `text` as YYYY-MM-DD, with its start and end. One like 01/02/2024 is two days, and is passed over."""
    for found in _forms().finditer(text) if ("20" in text or "19" in text) and _YEAR.search(text) else ():
        parts = [part for part in found.groups() if part]
        if found[1]:
            year, month, day = parts
        elif found[4]:
            month, day, year = parts
        elif found[7]:
            day, month, year = parts
        else:
            day, separator, month, year = parts
            if int(month) > 12:
                day, month = month, day
            elif separator != "." and int(day) <= 12 and int(day) != int(month):
                continue
        with suppress(ValueError, KeyError):
            number = int(month) if month.isdecimal() else _MONTH_NUMBERS[month.lower()]
            yield date(int(year), number, int(day)).isoformat(), found.start(), found.end()


def first_day(text: str) -> str | None:
    return next((day for day, _, _ in days_in(text)), None)
