"""The ways in which people write a date."""

import re

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
MONTH_NUMBERS = {"sept": 9} | {
    spelling: number for number, name in enumerate(MONTHS, 1) for spelling in (name, name[:3])
}
CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r"\s*(?P<half>[ap]\.?m\.?)?\s*(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+)?"
_NAME = rf"(?P<month>{'|'.join(MONTH_NUMBERS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
SPELLINGS = [
    re.compile(rf"\s*{_WEEKDAY}{date}(?:(?:T|,?\s+){CLOCK})?\s*", re.IGNORECASE)
    for date in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<next>\d\d?)(?P=mark) ?" + _YEAR,
        rf"{_DAY}[-/ ]?{_NAME},?[-/ ]?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
        rf"{_NAME}[-/ ](?P<year>\d{{4}})",
        r"(?P<year>\d{4})[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
    )
]
ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
VERSION = re.compile(r"\s*(\d\.\d\d?|\d\d\.\d)\.\d\d\s*")


def spelling(cell: str) -> re.Match[str] | None:
    if len(cell) > 60 or VERSION.fullmatch(cell):
        return None
    return next(filter(None, (pattern.fullmatch(cell) for pattern in SPELLINGS)), None)


def as_iso(match: re.Match[str], day_first: bool) -> str:
    parts = match.groupdict()
    day, month = parts.get("day") or "1", parts.get("month") or ""
    if "first" in parts:
        day, month = match.group("first", "next") if day_first else match.group("next", "first")
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000
    date = f"{year:04}-{MONTH_NUMBERS.get(month.lower(), month):0>2}-{day:0>2}"
    if not parts["hour"]:
        return date
    hour = int(parts["hour"])
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"][0] in "pP")
    second = (parts["second"] or "00").replace(",", ".")
    zone = "Z" if (parts["zone"] or "").isalpha() else parts["zone"] or ""
    return f"{date}T{hour:02}:{parts['minute']}:{second}{zone}"
