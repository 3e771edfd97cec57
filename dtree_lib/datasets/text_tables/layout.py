"""Where the table is in a file's text: its separator, its header and its rows."""

import csv
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from itertools import chain, islice
from typing import NamedTuple

from dtree_lib.datasets.spelling.words import tidied

SEPARATORS = ",;\t|"
TOP_LINES = 60  # the header must be among these
UNNAMED = re.compile(r"Unnamed: \d+")  # what pandas calls a column without a name

_FORMATS = {
    b"PK\x03\x04": "a workbook (.xlsx, .ods or .numbers) or another zip file",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
}


class Layout(NamedTuple):
    """How a file is laid out."""

    separator: str
    skipped: int  # the lines above the header
    names: list[Hashable]
    target: Hashable  # as the header spells it
    first_rows: Sequence[list[str]] = ()  # those among the top lines


def find_layout(text: str, target: Hashable, separators: Sequence[str] = SEPARATORS) -> Layout:
    """The header is the first of the widest lines that name the target (or None, for any)."""
    refuse_other_formats(text[:4].encode("latin-1", "replace"))
    tops = {sep: _top(text, sep) for sep in separators if sep in text}
    lines = [(sep, line) for sep in tops for line in range(len(tops[sep]))]
    lines.sort(key=lambda header: _rank(tops[header[0]], header[1]))
    headers = ((sep, line) for sep, line in lines if _may_be_header(tops[sep], line))
    if (first := next(headers, None)) is None:
        fullest = max((_top(text, sep) for sep in separators), key=lambda top: sum(map(len, top)))
        raise ValueError(_why_no_table(fullest))
    naming = (h for h in chain([first], headers) if _spellings(target, tops[h[0]][h[1]]))
    sep, line = next(naming, first)
    names = named(tops[sep][line])
    target = None if target is None else find_target(target, names)
    return Layout(sep, line, names, target, tops[sep][line + 1 :])


def _top(text: str, separator: str) -> list[list[str]]:
    """The first lines' cells, without the empty ones at the end of a line."""
    lines = StringIO(text[: csv.field_size_limit() * 64], newline="")
    top = []
    with suppress(csv.Error):  # a runaway quote, which is reported when the rows are read
        for cells in islice(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), TOP_LINES
        ):
            top.append(_trimmed(tidied(cells)))
    return top


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _may_be_header(top: list[list[str]], line: int) -> bool:
    """It has several names, and is not a row under an equally full line."""
    cells, above = top[line], top[line - 1] if line else []
    n_names = len(set(cells) - {""})
    return sum(map(bool, cells)) > 1 and len(set(above) - {""}) < max(n_names, len(cells) - 1, 2)


def _rank(top: list[list[str]], line: int) -> tuple[int, bool, int]:
    """The widest line comes first. Of equally wide ones, a line that stands alone is a title."""
    stands_alone = not any(top[line + 1 : line + 2]) and any(top[line + 2 :: 2])
    return -len(top[line]), stands_alone, line


def _why_no_table(top: list[list[str]]) -> str:
    if not any(top):
        return "The file is empty. It needs a line of column names, and then a line for each row."
    first = next(filter(None, top))[-1]
    return (
        f"The file has only one column, {first[:60]!r}, but needs a target and a feature. "
        "Separate them with commas, semicolons or tabs, or give load_csv your sep=."
    )


def named(header: Sequence[Hashable]) -> list[Hashable]:
    """A distinct name for each column."""
    names = [name.strip() if isinstance(name, str) else name for name in header]
    for name, count in Counter(names).items():
        if name != "" and count > 1:
            raise ValueError(
                f"The file has {count} columns named {name!r}. Rename one in the file, or pass "
                "load_csv header=0 and names=[...], with a different name for each column."
            )
    return [f"Unnamed: {j}" if name == "" else name for j, name in enumerate(names)]


def find_target(target: Hashable, names: Sequence[Hashable]) -> Hashable:
    """The target's name as the header spells it."""
    spellings = _spellings(target, names)
    if len(spellings) == 1:
        return spellings[0]
    if spellings:
        raise ValueError(f"The target {target!r} could be any of {spellings}. Name one exactly.")
    by_key = {_key(name): name for name in names}
    close = get_close_matches(_key(target), by_key, n=1)
    advice = (
        f"Did you mean target={by_key[close[0]]!r}?"
        if close
        else "Choose one as the target. If these are not names, add a line of names to the file."
    )
    listed = ", ".join(map(repr, names[:30])) + (", ..." if len(names) > 30 else "")
    raise ValueError(f"The file has no column {target!r}. Its columns are {listed}. {advice}")


def _spellings(target: Hashable, names: Sequence[Hashable]) -> list[Hashable]:
    if target is None or target in names:
        return [target]
    key = _key(target)
    return [name for name in names if _key(name) == key]


def _key(name: Hashable) -> str:
    """The same for "Unit Price" and "unit_price"."""
    return " ".join(tidied([str(name)])[0].casefold().replace("_", " ").split())


def read_cells(text: str, layout: Layout) -> Sequence[Sequence[str]]:
    """Each column's cells. A short row ends in empty cells; a long one is refused."""
    width = len(layout.names)
    rows = []
    for line, cells in islice(_records(text, layout.separator), layout.skipped + 1, None):
        if len(cells) > width and len(_trimmed(cells)) > width:
            raise ValueError(
                f"The rows do not fit the header: line {line} has {len(cells)} cells, but there "
                f"are {width} names. Name every column, and put quotes round any cell that holds "
                f"the separator {layout.separator!r}."
            )
        if len(cells) > 1 or "".join(cells).strip():
            rows.append(cells + [""] * (width - len(cells)))
    return list(zip(*rows))[:width] or [()] * width


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells. A stray quote must not swallow the rows below it."""
    lines = StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1 or reader.line_num == len(lines):
                spanned = (line.replace('" ', '"') for line in lines[start : reader.line_num])
                if any("\n" in cell or "\r" in cell for cell in cells):
                    list(csv.reader(spanned, reader.dialect, strict=True))
            yield start + 1, cells
            start = reader.line_num
    except csv.Error:
        if len(lines[start]) > csv.field_size_limit():
            limit = f"{csv.field_size_limit():,} characters"
            raise ValueError(f"Line {start + 1} has a cell of over {limit}. Shorten it.") from None
        raise ValueError(
            f"Line {start + 1} opens a quote that it does not close: "
            f"{lines[start].strip()[:60]!r}. Remove it, or close every quote. If quotes are "
            "ordinary characters in this file, pass load_csv quoting=3."
        ) from None


def refuse_other_formats(start: bytes) -> None:
    """A workbook or a PDF announces itself in its first four bytes."""
    if kind := _FORMATS.get(start[:4]):
        message = f"The file is {kind}, not CSV text. Open it, and save it as 'CSV UTF-8'."
        raise ValueError(message) from None


def why_not_text(error: UnicodeError, encoding: str = "UTF-8") -> str:
    """The message for a file that cannot be decoded, unless it is refused as another format."""
    refuse_other_formats(bytes(getattr(error, "object", b"")[:4]))
    return (
        f"The file is not {encoding} text ({error}). Save it as 'CSV UTF-8', or name its "
        "encoding, such as encoding='cp1252', 'utf-16' or 'gb18030'."
    )
