"""Tables become arrays here, once: floats throughout, categories as codes, NaN where missing."""

from functools import lru_cache
from typing import Any

import numpy as np

from dtree_lib.datasets.coding import MAX_CATEGORIES
from dtree_lib.estimators.tables.columns import encode_column, learn_column
from dtree_lib.estimators.tables.layout import (
    as_table,
    column_names,
    copy_plain,
    declared_positions,
    in_training_order,
    plain_numbers,
)
from dtree_lib.schema import Feature

__all__ = ["MAX_CATEGORIES", "encode", "learn_table"]


def learn_table(X: Any, categorical_features: Any = None) -> tuple[np.ndarray, tuple[Feature, ...]]:
    """The training table as a float matrix (perhaps X itself: never write to it), and its features.

    Text, booleans and unordered categories are categorical. `categorical_features` adds others, by
    name, by position or as a mask.
    """
    table = as_table(X)
    names = column_names(table)
    declared = declared_positions(categorical_features, names)
    if not declared and (matrix := plain_numbers(table)) is not None:
        return matrix, _numeric_features(names)
    matrix = np.empty(table.shape, order="F")
    features = list(_numeric_features(names))
    for j, column in copy_plain(table, matrix, [j not in declared for j in range(len(names))]):
        matrix[:, j], features[j] = learn_column(column, names[j], j in declared)
    return matrix, tuple(features)


def encode(X: Any, features: tuple[Feature, ...], model_name: str = "the model") -> np.ndarray:
    """New rows as a float matrix, coded as in training. An unseen category counts as missing."""
    table = in_training_order(as_table(X), features, model_name)
    is_number = [feature.is_number for feature in features]
    if all(is_number) and (matrix := plain_numbers(table)) is not None:
        return matrix
    matrix = np.empty(table.shape, order="F")
    for j, column in copy_plain(table, matrix, is_number):
        matrix[:, j] = encode_column(column, features[j])
    return matrix


@lru_cache(maxsize=8)  # making 10,000 of them takes longer than checking the table
def _numeric_features(names: tuple[str, ...]) -> tuple[Feature, ...]:
    return tuple(map(Feature, names))
