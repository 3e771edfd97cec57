"""The calls to pandas, with the settings under which it does not guess or lose anything."""

import csv
import os
import re
import warnings
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple

import pandas as pd
from pandas.errors import DtypeWarning, EmptyDataError, ParserError, ParserWarning

from dtree_lib.datasets.text_tables.layout import (
    SEPARATORS,
    TOP_LINES,
    Layout,
    find_layout,
    find_target,
    named,
    read_cells,
)

Settings = dict[str, Any]

SHORT_COLUMN = 100_000  # bytes; a longer one repays the time that a sample takes
_LAYOUT = {"sep", "names", "header", "skiprows", "skipinitialspace"}
_DECODING = {"encoding", "encoding_errors", "compression", "storage_options"}
# With one of these, only pandas knows where the header is and how it is cut up.
_DIALECT = {"header", "names", "comment", "quotechar", "quoting", "escapechar", "lineterminator"}
_DIALECT |= {"dialect", "doublequote"}


class Source(NamedTuple):
    """A file whose header has been found."""

    path: Any
    options: Settings  # the caller's, with what pandas needs to skip to the first row
    layout: Layout
    is_standard: bool  # can `text_tables` cut it into cells too?

    def read(self, **changes: Any) -> pd.DataFrame:
        """The file's rows."""
        settings = self.options | changes
        try:
            return _read(self.path, settings)
        except (ParserError, ParserWarning) as error:
            if not self.is_standard:
                raise ValueError(
                    f"The rows do not fit the header ({str(error).strip()}). Put quotes round any "
                    "cell that holds the separator, and close every quote."
                ) from None
        self.check_rows()
        # So the long rows end in empty cells, which pandas ignores if it is told what to keep.
        settings = {"usecols": range(len(self.layout.names))} | settings
        return _read(self.path, settings | {"skipinitialspace": True})

    def is_short(self) -> bool:
        """Is it a file on disk, with few bytes to a column, that no option says how to read?"""
        is_usual = self.is_standard and self.options.keys() <= _DECODING | _LAYOUT
        is_on_disk = isinstance(self.path, str | os.PathLike) and os.path.isfile(self.path)
        most = SHORT_COLUMN * len(self.layout.names)
        return is_usual and is_on_disk and os.path.getsize(self.path) < most

    def check_rows(self) -> None:
        """Name the line of any stray quote or long row. It is slow: call it on suspicion."""
        if self.is_standard:
            read_cells(_text(self.path, self.options), self.layout)


def open_source(path: Any, target: Hashable, options: Settings) -> Source:
    """Find the file's separator and header, as far as the options leave them open."""
    options = {"sep" if key == "delimiter" else key: value for key, value in options.items()}
    separators = [options["sep"]] if options.get("sep") else list(SEPARATORS)
    skipped = options.get("skiprows") or 0
    is_standard = isinstance(skipped, int) and not _DIALECT & options.keys()
    if is_standard and len(separators[0]) == 1:
        top = _text(path, options, skipped, TOP_LINES)
        layout = find_layout(top, target, separators)
        layout = layout._replace(skipped=skipped + layout.skipped)
        options |= {"names": layout.names} | _skipping(layout, top, options)
    else:
        is_standard, layout = False, _pandas_layout(path, target, options, separators)
    if isinstance(options.get("dtype"), dict):  # pandas would ignore a misspelt name
        for name in options["dtype"]:
            if name not in layout.names:
                raise ValueError(f"dtype= names {name!r}, but the columns are {layout.names}.")
    return Source(path, _by_name(options, layout) | {"sep": layout.separator}, layout, is_standard)


def first_bytes(path: Any, options: Settings) -> bytes:
    """How the file begins. In Latin-1, each byte is one character."""
    return _text(path, options | {"encoding": "latin-1"}, n_lines=1).encode("latin-1", "replace")


def _skipping(layout: Layout, top: str, options: Settings) -> Settings:
    """What pandas must skip. It is quicker when not asked to look for titles or spaces."""
    unquoted = re.sub(r'"[^"]*"', "", top)
    is_spaced = options.get("skipinitialspace", layout.separator + " " in unquoted)
    lines = {"header": None, "skiprows": layout.skipped + 1} if layout.skipped else {"header": 0}
    return lines | {"skipinitialspace": is_spaced}


def _by_name(options: Settings, layout: Layout) -> Settings:
    """The options, with names for any columns that they give by position."""
    names = dict(enumerate(layout.names)) | {name: name for name in layout.names}
    for key in ("converters", "na_values"):
        if isinstance(options.get(key), dict):
            options[key] = {names.get(k, k): value for k, value in options[key].items()}
    if isinstance(options.get("parse_dates"), list):
        options["parse_dates"] = [names.get(k, k) for k in options["parse_dates"]]
    return options


def _pandas_layout(path: Any, target: Hashable, options: Settings, separators: list[str]) -> Layout:
    keys = options.keys() & (_DECODING | _DIALECT | {"skiprows", "engine"})
    settings = {key: options[key] for key in keys} | {"nrows": 1, "dtype": str}
    widths = {}
    for sep in separators:
        with suppress(ParserError, ParserWarning, EmptyDataError):
            row = _read(path, settings | {"sep": sep, "names": None, "header": None})
            widths[sep] = row.shape[1]
    sep = max(separators, key=lambda sep: widths.get(sep, 0))
    names = named(_read(path, settings | {"sep": sep, "nrows": 0}).columns.tolist())
    return Layout(sep, 0, names, find_target(target, names))


def _text(path: Any, options: Settings, skipped: int = 0, n_lines: int | None = None) -> str:
    """The file's lines, read by pandas so that it opens URLs and compressed files too."""
    settings = {key: options[key] for key in _DECODING & options.keys()}
    settings |= {"sep": "\x1f", "quoting": csv.QUOTE_NONE, "header": None, "names": [0]}
    settings |= {"usecols": [0], "dtype": object, "na_filter": False, "skip_blank_lines": False}
    settings |= {"skipinitialspace": False, "skiprows": skipped, "nrows": n_lines}
    try:
        return "\n".join(_read(path, settings)[0]) + "\n"
    except (EmptyDataError, ParserError):  # there are only blank lines
        return ""


def _read(path: Any, settings: Settings) -> pd.DataFrame:
    if hasattr(path, "seek"):
        path.seek(0)
    defaults = {"skipinitialspace": True, "index_col": False, "keep_default_na": False}
    with warnings.catch_warnings():
        # If the first row is too long, pandas cuts it short and only warns.
        warnings.filterwarnings("error", "Length of header", ParserWarning)
        warnings.simplefilter("ignore", DtypeWarning)  # such a column is read again, as text
        return pd.read_csv(path, **defaults | settings)
