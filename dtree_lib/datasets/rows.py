"""Tables in plain Python, as the learner's library takes them: a dict for each row."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from dtree_lib.datasets.catalogue import bundled_text
from dtree_lib.datasets.coding import finite_floats
from dtree_lib.datasets.text_tables import Column, Table, read_table
from dtree_lib.datasets.text_tables.layout import find_target, why_not_text

LabelledRows = tuple[list[dict[str, Any]], list[Any]]


def load_rows(
    name: str,
    target: str | None = None,
    features: Sequence[str] | None = None,
    complete: bool = False,
    language: str = "en",
) -> LabelledRows:
    """A bundled table's rows, as dicts of numbers, text and None, and a list of their labels.

    `name` is penguins, credit, votes, labor, contact_lenses, loan, weather, weather_numeric,
    watermelon_2, watermelon_2_alpha or watermelon_3.

    Any column can be the `target`, and rows that lack it are left out. `features` names the
    columns to keep. With `complete=True`, rows that lack one of those are left out too.
    """
    table = read_table(bundled_text(name, language), target)
    return _rows(table, features, complete)


def rows_from_text(
    text: str, target: str, features: Sequence[str] | None = None, complete: bool = False
) -> LabelledRows:
    """Like `load_rows`, for a CSV file's text or cells pasted from a spreadsheet.

    The text is read by the rules of `load_csv`. So that thresholds can split them, dates become
    years (2024.5 is the start of July) and times of day become hours.
    """
    table = read_table(text, target)
    for note in table.notes:
        warnings.warn(note, stacklevel=2)
    return _rows(table, features, complete)


def read_rows(
    path: str | PathLike[str],
    target: str,
    features: Sequence[str] | None = None,
    complete: bool = False,
    encoding: str = "UTF-8",
) -> LabelledRows:
    """Like `rows_from_text`, for a CSV file."""
    try:
        text = Path(path).read_bytes().decode(encoding)
    except UnicodeError as error:
        raise ValueError(why_not_text(error, encoding)) from None
    return rows_from_text(text, target, features, complete)


def _rows(table: Table, features: Sequence[str] | None, complete: bool) -> LabelledRows:
    names = [column.name for column in table.columns]
    target = names[-1] if table.target is None else table.target
    if isinstance(features, str):
        raise TypeError(f"features must be a list of names, such as [{features!r}].")
    if features is None:
        features = [str(name) for name in names if name != target]
    columns = [table.column(find_target(name, names)) for name in features]
    if any(column.name == target for column in columns):
        raise ValueError(f"{target!r} is the target, so it cannot be a feature too.")
    rows, labels = [], []
    for label, *cells in zip(*map(_plain, [table.column(target), *columns])):
        if label is not None and not (complete and None in cells):
            rows.append(dict(zip(features, cells)))
            labels.append(label)
    return rows, labels


def _plain(column: Column) -> list[Any]:
    """Each row's number, text or None."""
    values = column.values
    if column.kind == "numbers":
        finite_floats(values, f"Column {column.name!r}")
    elif column.kind == "booleans":
        values = list(map(str, values))
    elif column.kind == "times of day":
        values = (values - np.datetime64(0, "s")) / np.timedelta64(1, "h")
    elif column.kind.startswith("dates"):
        years = values.astype("M8[Y]")
        start, end = years.astype(values.dtype), (years + 1).astype(values.dtype)
        values = 1970 + years.astype(int) + (values - start) / (end - start)
    return column.spread(np.array(values, object), None).tolist()
