"""A file's columns, quickly: pandas parses the plain numbers, and the rest arrive as text."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from dtree_lib.datasets.coding import EXACT_INTEGERS
from dtree_lib.datasets.csv_files.glance import glance
from dtree_lib.datasets.csv_files.source import Settings, Source
from dtree_lib.datasets.distinct import factorize_objects
from dtree_lib.datasets.spelling.missing import AMONG_NUMBERS, MARKERS
from dtree_lib.datasets.spelling.numbers import Numbers
from dtree_lib.datasets.text_tables.columns import Column, text_column
from dtree_lib.datasets.text_tables.meaning import Conventions, conventions_of, survey
from dtree_lib.datasets.text_tables.table import Options, Table, make_table

SAMPLE_ROWS = 1_000
_HINTS = {"true_values", "false_values", "thousands"}
_TYPING = ("converters", "parse_dates", "date_format", "true_values", "false_values", "skipfooter")


def read_table(source: Source) -> tuple[Table, pd.DataFrame]:
    """The typed table, and the frame that pandas read."""
    return _read_at_a_glance(source) or _read_by_sample(source)


def _read_at_a_glance(source: Source) -> tuple[Table, pd.DataFrame] | None:
    """A short file needs no sample, if the rest of it bears out what its top lines show."""
    if not source.is_short() or (seen := glance(source.layout)) is None:
        return None
    frame = _read(source, seen.booleans, seen.numbers, ".")
    columns = _columns(frame, source.options)
    if not all(seen.settles(c) if c.kind == "text" else not _is_misread(c) for c in columns):
        return None
    return _table(source, columns, Conventions(markers=seen.markers)), frame


def _read_by_sample(source: Source) -> tuple[Table, pd.DataFrame]:
    """The first rows show which columns pandas can parse.

    If later rows prove that wrong, the file is read again with those columns as text, so the
    result never depends on the sample.
    """
    sample = [
        column for column in _sample(source) if not _is_left_to_pandas(column, source.options)
    ]
    surveys = list(map(survey, sample))
    decimal = _decimal(conventions_of(surveys, Conventions()), source)
    plain = {
        column.name
        for column, figures, _ in surveys
        if decimal and isinstance(figures, Numbers) and figures.are_plain(decimal)
    }
    while True:
        texts = {column.name for column in sample} - plain
        frame = _read(source, texts, dict.fromkeys(plain, AMONG_NUMBERS), decimal)
        columns = _columns(frame, source.options)
        wrong = {c.name for c in columns if c.name in plain and _is_misread(c)}
        if not wrong:
            parsed = [each for each in surveys if each.column.name in plain]
            table = _table(source, columns, conventions_of(parsed, Conventions()))
            is_settled = _decimal(table.conventions, source) == decimal
            wrong = _may_hide_markers(table, frame, plain) if is_settled else plain
            if not wrong:
                return table, frame
        plain = plain - wrong


def _sample(source: Source) -> list[Column]:
    """The first rows, as text."""
    options = {key: value for key, value in source.options.items() if key not in _TYPING}
    n_rows = min(SAMPLE_ROWS, options.get("nrows") or SAMPLE_ROWS)
    if source.options.get("skipfooter"):
        options["skipfooter"], n_rows = source.options["skipfooter"], None
    frame = source._replace(options=options).read(nrows=n_rows, dtype=object, na_filter=False)
    return _columns(frame, source.options)


def _decimal(conventions: Conventions, source: Source) -> str | None:
    """The mark that pandas may take for the start of the decimals, if there is no doubt."""
    if source.options.get("thousands") in (".", ","):  # pandas would drop them from anywhere
        return None
    marks = {source.options["decimal"]} if "decimal" in source.options else conventions.decimals
    if not marks and source.layout.separator != ";":
        return "."
    return min(marks) if marks in ({"."}, {","}) else None


def _is_misread(column: Column) -> bool:
    """Has it text after all? Or long integers, which an empty cell made into rounded floats?"""
    if column.kind == "numbers" and column.values.dtype.kind == "f":
        return bool((np.abs(np.asarray(column.values, float)) >= EXACT_INTEGERS).any())
    return column.kind != "numbers"


def _may_hide_markers(table: Table, frame: pd.DataFrame, plain: set[Hashable]) -> set[Hashable]:
    """If "NA" is among words, it matters whether pandas also met it among these numbers."""
    unseen = MARKERS - table.conventions.markers
    if all(c.kind != "text" or unseen.isdisjoint(c.values) for c in table.columns):
        return set()
    return {name for name in plain if frame[name].hasnans}


def _read(
    source: Source, texts: set[Hashable], markers: dict[Hashable, Any], decimal: str | None
) -> pd.DataFrame:
    """All the rows, with some columns as text and some as plain numbers among `markers`."""
    options, names = source.options, source.layout.names
    missing = {n: [*_missing(options, n), *markers.get(n, ())] for n in names}
    changes: Settings = {"na_values": missing, "decimal": options.get("decimal", decimal or ".")}
    declared = options.get("dtype") or {}
    if isinstance(declared, dict):
        dtypes = dict.fromkeys(texts, object) | {n: _unread(declared[n]) for n in declared}
        changes["dtype"] = dtypes or None  # even an empty dict slows every column
    else:
        changes["dtype"] = _unread(declared)
    if options.get("parse_dates") and not {"date_format", "dayfirst"} & options.keys():
        changes["date_format"] = "ISO8601"  # or pandas would guess what 01/02/2024 means
    if _HINTS & options.keys() and options.get("engine", "c") == "c" and source.is_standard:
        changes["low_memory"] = False  # where pandas infers a type, it must see the whole column
    return source.read(**changes)


def _unread(dtype: Any) -> Any:
    """Asked for categories, pandas 3.1 would read 007 as 7."""
    return object if isinstance(dtype, str) and dtype == "category" else dtype


def _is_left_to_pandas(column: Column, options: Settings) -> bool:
    """Do the options tell pandas how to read this column?"""
    spellings = {*(options.get("true_values") or ()), *(options.get("false_values") or ())}
    return (
        _is_declared(column.name, options)
        or column.name in (options.get("converters") or ())
        or not spellings.isdisjoint(column.values)
        or options.get("thousands") not in (None, ".", ",")
    )


def _table(source: Source, columns: list[Column], known: Conventions) -> Table:
    options, layout = source.options, source.layout
    if any(c.kind == "text" and _may_hold_rows(c.values, layout.separator) for c in columns):
        source.check_rows()
    if layout.target not in [column.name for column in columns]:
        raise ValueError(f"usecols= or index_col= leaves out the target, {layout.target!r}.")
    thousands = {",": ".", ".": ","}.get(options.get("thousands") or "")
    declared = [column.name for column in columns if _is_declared(column.name, options)]
    told = Options(options.get("decimal", thousands), options.get("dayfirst"), declared)
    return make_table(columns, layout.target, layout.separator, told, known)


def _may_hold_rows(texts: list[str], separator: str) -> bool:
    joined = "".join(texts)
    return ("\n" in joined or "\r" in joined) and separator in joined


def _is_declared(name: Hashable, options: Settings) -> bool:
    dtype = options.get("dtype")
    dtype = dtype.get(name) if isinstance(dtype, dict) else dtype
    return dtype is not None or (options.get("converters") or {}).get(name) is str


def _columns(frame: pd.DataFrame, options: Settings) -> list[Column]:
    return [_column(series, options) for _, series in frame.items()]


def _column(series: pd.Series, options: Settings) -> Column:
    """Text, for the rules to read; or else whatever pandas made, which stays as it is."""
    name = series.name.strip() if isinstance(series.name, str) else series.name
    dtype, values = series.dtype, series.values
    if dtype.kind == "O" and not getattr(dtype, "ordered", False):
        positions, distinct = factorize_objects(np.asarray(series.array, object))
        if infer_dtype(distinct) in ("string", "empty"):
            missing = list(map(str, _missing(options, name)))
            return text_column(name, distinct.tolist(), positions, missing)
    positions = np.arange(len(values), dtype=np.int32)
    positions[pd.isna(values)] = -1
    kind = "numbers" if dtype.kind in "fiu" else "as read"
    return Column(name, kind, values if isinstance(dtype, np.dtype) else series.array, positions)


def _missing(options: Settings, name: Hashable) -> list[Any]:
    """What means "missing" in a column: an empty cell, and whatever `na_values` lists."""
    listed = options.get("na_values")
    listed = listed.get(name) if isinstance(listed, dict) else listed
    return [""] if listed is None else ["", *listed] if is_list_like(listed) else ["", listed]
