"""Typed columns as a DataFrame."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import take

from dtree_lib.datasets.coding import EXACT_INTEGERS
from dtree_lib.datasets.text_tables import Column, Table


def as_frame(table: Table, read: pd.DataFrame) -> pd.DataFrame:
    """The table, with the row labels of the frame that pandas `read`."""
    is_whole = len(table.rows) == len(read)
    index = read.index if is_whole else read.index[table.rows]
    # Numbers that pandas parsed are as they were, unless rows have been left out.
    ready = {name for name, dtype in read.dtypes.items() if is_whole and dtype.kind in "fiu"}
    columns = {c.name: c.values.copy() if c.name in ready else _cells(c) for c in table.columns}
    return pd.DataFrame(columns, index, copy=False)


def _cells(column: Column) -> Any:
    values, positions = column.values, column.positions
    if column.kind == "categories":
        cells = pd.Categorical.from_codes(positions, values).reorder_categories(sorted(values))
        return cells.copy()  # pandas leaves them read-only if they were already in order
    if column.kind == "text":
        values = pd.Series(values).values
    elif column.kind == "dates in UTC":
        values = pd.DatetimeIndex(values, tz="UTC").array
    elif column.kind == "times of day":
        values = pd.DatetimeIndex(values).time
    elif column.kind == "numbers" and isinstance(values, np.ndarray):
        return _numbers(values, positions)
    if isinstance(values, pd.arrays.NumpyExtensionArray) and values.dtype.name == "object":
        return pd.Series(take(values.to_numpy(), positions, allow_fill=True)).infer_objects().values
    return take(values, positions, allow_fill=True)


def _numbers(values: np.ndarray, positions: np.ndarray) -> Any:
    """In a type that keeps a long integer's digits, even beside a missing value."""
    if values.dtype == object:
        values = pd.Series(values).infer_objects().to_numpy()
    if values.dtype.kind in "iu" and positions.min() < 0 and np.abs(values).max() >= EXACT_INTEGERS:
        return pd.array(values).take(positions, allow_fill=True)
    numbers = take(values, positions, allow_fill=True)
    # pandas may have read floats only because of empty cells in rows that have been left out.
    had_missing = values.dtype.kind == "f" and positions.min() >= 0 and np.isnan(values).any()
    if had_missing and np.abs(numbers).max() < EXACT_INTEGERS and not (numbers % 1).any():
        return numbers.astype(np.int64)
    return numbers
