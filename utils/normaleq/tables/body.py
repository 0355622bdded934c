"""Pick the rows of data out from the comments, totals and footers among and below them."""

import re
from collections import defaultdict

from .cells import Grid, Row, extent, filled, kind, wording
from .header import Start
from .labels import is_units
from .notes import Notes, count, quote
from .profile import RULE, Profile, reads_as_prose
from .totals import is_summary, point_out_totals

SOURCE = re.compile(r"(?i)\s*((sources?|notes?|quelle)\b\s*:|[*©†]\s*\w|\(\d+ rows?)")
HARMLESS = ("comment", "rule", "title", "footer", "repeated header", "units")


def find_body(grid: Grid, profile: Profile, start: Start, notes: Notes) -> tuple[Grid, list[str]]:
    """The rows of data, and the words of all the other rows."""
    rows, lines = grid.rows, grid.lines
    names = None if start.header is None else rows[start.header]
    skipped = {i: "title" for i in range(start.data) if i != start.header}
    first = start.data
    if names and first < len(rows) and RULE.fullmatch("".join(rows[first])):
        skipped[first], first = "rule", first + 1
    if names and first + 1 < len(rows) and is_units(rows[first], profile):
        skipped[first], first = "units", first + 1

    end = _second_table(grid, profile, first, names)
    skipped |= dict.fromkeys(range(end, len(rows)), "second table")
    while end - 1 > first and (reason := _as_ending(grid, profile, first, end - 1)):
        end -= 1
        skipped[end] = reason
    longest = max(profile.length, len(names or ()))
    for i in range(first, end):
        row = rows[i]
        # Nearly every row passes this quick test.
        ordinary = len(row) == longest and row[-1] and row[0][:1].isdigit() and row != names
        if not ordinary and (reason := _as_intruder(row, profile, names, longest, grid.separator)):
            skipped[i] = reason

    _report(grid, skipped, notes)
    if sum(map(profile.is_plain_data, rows[: start.header or 0])) > 5:
        notes.add(
            "Rows of numbers above the table were skipped. To read them, pass header=.", warn=True
        )
    kept = [i for i in range(first, end) if i not in skipped]
    remarks = [wording(rows[i]) for i, why in skipped.items() if why in HARMLESS]
    body = Grid([rows[i] for i in kept], [lines[i] for i in kept], grid.separator)
    point_out_totals(body, profile, notes)
    return body, remarks


def join_last_words(grid: Grid, profile: Profile, start: Start, notes: Notes) -> bool:
    """Rejoin a last column of unquoted text that spaces split. Say whether there was one."""
    if grid.separator != " " or start.header is None:
        return False
    last = len(grid.rows[start.header]) - 1
    sample = filter(profile.is_plain_data, grid.rows[start.data : start.data + 1000])
    lengths = {len(row) for row in sample if len(row) > last}
    if len(lengths) < 2 or last in profile.value_columns or last - 1 not in profile.value_columns:
        return False
    for i, row in enumerate(grid.rows[start.data :], start.data):
        if len(row) > last:
            grid.rows[i] = (*row[:last], " ".join(row[last:]))
    notes.add("Took the rest of each line as the text of the last column.")
    return True


def _follows_gap(grid: Grid, i: int) -> bool:
    return grid.lines[i] > grid.lines[i - 1] + 1


def _second_table(grid: Grid, profile: Profile, first: int, names: Row | None) -> int:
    """Where other names start another table below an empty row, or else the end."""
    for i in range(first + 1, len(grid.rows) - 1):
        if grid.lines[i] == grid.lines[i - 1] + 1 or profile.size == 1:
            continue
        heading = i + (len(filled(grid.rows[i])) == 1 and i + 2 < len(grid.rows))
        row, following = grid.rows[heading : heading + 2]
        tally = profile.tally(row)
        only_words = tally["text"] > 1 and "value" not in map(kind, row)
        is_new = only_words and row != names and not profile.is_comment(row)
        if is_new and "value" in map(kind, following) and not reads_as_prose(row):
            return i
    return len(grid.rows)


def _as_ending(grid: Grid, profile: Profile, first: int, i: int) -> str | None:
    """Why the last row is not data, if it is not."""
    row = grid.rows[i]
    cells, tally = filled(row), profile.tally(row)
    if profile.is_comment(row):
        return "comment"
    if RULE.fullmatch("".join(row)):
        return "rule"
    if is_summary(grid, profile, first, i):
        return "total"
    if SOURCE.match(cells[0]) or (cells[0].endswith(":") and len(cells) < profile.length):
        return "footer"
    if kind(cells[0]) != "text" or not profile.value_columns:
        return None
    apart = any(_follows_gap(grid, k) for k in range(max(first + 1, i - 5), i + 1)) and not any(
        map(profile.is_plain_data, _since_gap(grid, i))
    )
    words = wording(row).split()
    is_sentence = len(words) > len(cells) + 1 and 2 * sum(map(str.islower, words)) >= len(words)
    is_sentence |= reads_as_prose(row)
    misshapen = len(row) != profile.length
    if profile.margin in profile.value_columns:
        if tally["value"] > tally["text"] and not misshapen:
            return None
        lone = len(cells) == 1 < profile.size
        return (
            "footer" if apart or lone or misshapen or (is_sentence and not tally["value"]) else None
        )
    if tally["value"] or tally["marker"]:
        return "remark" if grid.separator == " " and misshapen and tally["text"] else None
    if apart or (misshapen and is_sentence):
        return "footer"
    return "remark" if is_sentence and (len(cells) == 1 or reads_as_prose(row)) else None


def _since_gap(grid: Grid, i: int) -> list[Row]:
    start = next((k for k in range(i, max(i - 6, 0), -1) if _follows_gap(grid, k)), i)
    return grid.rows[start : i + 1]


def _as_intruder(
    row: Row, profile: Profile, names: Row | None, longest: int, separator: str | None
) -> str | None:
    """Why a row among the data is not data, if it is not."""
    if row == names and profile.value_columns:
        return "repeated header"
    if profile.is_comment(row):
        return "comment"
    label = row[profile.margin].strip() if profile.margin < len(row) else ""
    if label.lower().replace("-", "").startswith("subtotal"):
        return "total"
    if profile.size > 1 and len(row) - row.count("") == 1 and label:
        if RULE.fullmatch(label):
            return "rule"
        if profile.margin in profile.value_columns and kind(label) == "text":
            return "remark"
    if separator is not None and len(row) > longest and extent(row) > longest:
        # Words at the end are an aside. Anything else has pushed cells into the wrong columns.
        is_aside = "value" not in map(kind, row[longest:]) and not profile.tally(row)["text"]
        return None if is_aside else "overlong"
    return None


def _report(grid: Grid, skipped: dict[int, str], notes: Notes) -> None:
    explanations = {
        "title": "above the table",
        "units": "as units",
        "comment": "as a comment",
        "rule": "as a ruled line",
        "repeated header": "as a repeat of the names",
        "footer": "below the table",
        "remark": "as a remark with no numbers",
        "total": "as a total or summary",
        "second table": "as another table",
        "overlong": "for having more cells than the table has columns (is a separator unquoted?)",
    }
    groups = defaultdict(list)
    for i, reason in sorted(skipped.items()):
        groups[reason].append(i)
    for reason, group in groups.items():
        more = " and so on" * (len(group) > 1)
        notes.add(
            f"Skipped {notes.at([grid.lines[i] for i in group])} {explanations[reason]}: "
            f"{quote(wording(grid.rows[group[0]]))}{more}.",
            warn=reason not in HARMLESS,
        )
    if grid.empty_rows:
        notes.add(f"Skipped {count(grid.empty_rows, 'empty ' + notes.place)}.")
