"""A table as a whole: its shape, its columns' names and their order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from dtree_lib.datasets.coding import EXACT_INTEGERS
from dtree_lib.estimators.tables.cells import Column, as_array, unwrap
from dtree_lib.schema import Feature

Table = Any  # a DataFrame or a two-dimensional array


def as_table(X: Any) -> Table:
    """X as a DataFrame or an array, with at least one row and one column."""
    table = X if type(X) is np.ndarray or isinstance(X, pd.DataFrame) else _convert(X)
    if table.ndim != 2:
        if table.ndim == 1 and table.dtype.names:
            return as_table(pd.DataFrame(table))
        raise ValueError(_why_not_a_table(table))
    if 0 in table.shape:
        what = "feature" if len(table) else "sample"
        raise ValueError(
            f"X is empty: it has 0 {what}(s) (shape={table.shape}) while a minimum of 1 is "
            "required. Check the step that selected its rows and columns."
        )
    return table


def _convert(X: Any) -> Table:
    if issparse(X):
        raise TypeError("Sparse input is not supported. Pass X.toarray() instead.")
    # A polars or pyarrow table would lose its columns' names and types as an array.
    return X.to_pandas() if hasattr(X, "to_pandas") else as_array(X)


def _why_not_a_table(array: np.ndarray) -> str:
    if array.ndim == 1 and all(isinstance(row, list | tuple | np.ndarray) for row in array):
        for i, row in enumerate(array):
            if len(row) != len(array[0]):
                return (
                    f"Row {i} of X has {len(row)} cells, but row 0 has {len(array[0])}. "
                    "Give every row the same length, with None for a missing value."
                )
    return (
        f"X must be a table of rows and columns (2D), but it is {array.ndim}D. Reshape your data: "
        "[row] is a table of one row, and table[['name']] or array.reshape(-1, 1) is a table of "
        "one column. For a dict or a list of dicts, pass pandas.DataFrame(X)."
    )


def plain_numbers(table: Table) -> np.ndarray | None:
    """The table as floats if it plainly holds safe numbers; None if it needs a closer look."""
    if isinstance(table, pd.DataFrame):
        dtypes = set(table.dtypes.tolist())
        if not all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in dtypes):
            return None
    elif table.dtype.kind == "O":
        dtypes = set(map(type, table.flat))
        if not dtypes <= {int, float, np.int64, np.float64}:
            return None
    elif table.dtype.kind in "fiu":
        dtypes = {table.dtype}
    else:
        return None
    try:
        matrix = np.asarray(table, dtype=np.float64)
    except OverflowError:
        return None
    if dtypes <= _FLOATS:
        return None if np.count_nonzero(np.isinf(matrix)) else matrix
    too_large = (matrix >= EXACT_INTEGERS).any() or (matrix <= -EXACT_INTEGERS).any()
    return None if too_large or np.dtype(np.longdouble) in dtypes else matrix


_FLOATS = {float, np.float64, np.dtype(np.float64), np.dtype(np.float32)}


def copy_plain(table: Table, matrix: np.ndarray, may: list[bool]) -> Iterator[tuple[int, Column]]:
    """Copy blocks of plain numbers, where it `may`. Yield each other column, with its position.

    This is for wide, short DataFrames, whose columns take longer to fetch than to copy.
    """
    if not isinstance(table, pd.DataFrame):
        yield from enumerate(table.T)
        return
    step = 64 if len(may) > 128 and len(table) < 20_000 else len(may)
    for first in range(0, len(may), step):
        part = slice(first, first + step)
        block = table.iloc[:, part] if step < len(may) else table
        if all(may[part]) and block is not table and (numbers := plain_numbers(block)) is not None:
            matrix[:, part] = numbers
        else:
            yield from enumerate((unwrap(column) for _, column in block.items()), first)


@lru_cache(maxsize=8)
def unnamed(n_columns: int) -> tuple[str, ...]:
    """The names of columns that have none: x0, x1, ..."""
    return tuple(f"x{j}" for j in range(n_columns))


def column_names(table: Table) -> tuple[str, ...]:
    """A distinct name for each column."""
    if not isinstance(table, pd.DataFrame):
        return unnamed(table.shape[1])
    labels = table.columns.tolist()
    numbered = set(labels) == set(range(len(labels)))  # what pandas calls columns without names
    names = tuple(f"x{label}" if numbered else str(label) for label in labels)
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise ValueError(f"X has more than one column named {_some(repeated)}. Rename or drop one.")
    return names


def in_training_order(table: Table, features: Sequence[Feature], model_name: str) -> Table:
    """The table with its columns in training order, matched by name if both have names."""
    if isinstance(table, pd.DataFrame):
        given, wanted = column_names(table), tuple(feature.name for feature in features)
        if given == wanted:
            return table
        position = {name: j for j, name in enumerate(given)}
        if position.keys() == set(wanted):
            return table.iloc[:, [position[name] for name in wanted]]
        nameless = given == unnamed(len(given)) or wanted == unnamed(len(wanted))
        if not (nameless and position.keys().isdisjoint(wanted)):
            lacks, extra = set(wanted) - set(given), set(given) - set(wanted)
            raise ValueError(
                f"The columns of X must be those that {model_name} was fitted on."
                + (f" Add {_some(sorted(lacks))} (None marks a missing value)." if lacks else "")
                + (f" Drop {_some(sorted(extra))}." if extra else "")
            )
    if table.shape[1] != len(features):
        raise ValueError(
            f"X has {table.shape[1]} features, but {model_name} is expecting {len(features)} "
            f"features as input: {_some(feature.name for feature in features)}."
        )
    return table


def declared_positions(categorical_features: Any, names: Sequence[str]) -> set[int]:
    """The columns that `categorical_features` lists, by name, by position or as a mask."""
    if categorical_features is None:
        return set()
    if isinstance(categorical_features, str) or not isinstance(categorical_features, Iterable):
        if categorical_features == "from_dtype":
            return set()
        raise ValueError(
            "categorical_features must be a list of names, of positions or of booleans, such as "
            f"[{categorical_features!r}]."
        )
    entries = list(categorical_features)
    if entries and all(isinstance(entry, bool | np.bool_) for entry in entries):
        if len(entries) != len(names):
            raise ValueError(
                f"categorical_features has {len(entries)} booleans, but X has {len(names)} "
                "columns. Give one for each column."
            )
        return {j for j, entry in enumerate(entries) if entry}
    position: dict[Any, int] = {key: j for j, name in enumerate(names) for key in (j, name)}
    for entry in entries:
        if not isinstance(entry, str | Integral) or entry not in position:
            raise ValueError(
                f"categorical_features lists {entry!r}, which is not a column of X. Use positions "
                f"from 0 to {len(names) - 1}, or the names {_some(names)}."
            )
    return {position[entry] for entry in entries}


def _some(names: Iterable[str], most: int = 10) -> str:
    quoted = list(map(repr, names))
    return ", ".join(quoted[:most]) + (", ..." if len(quoted) > most else "")
