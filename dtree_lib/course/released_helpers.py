"""What answers saved with version 0.1 could import. Migration copies these into such answers."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import log2
from typing import Any

import numpy as np

from dtree_lib.course.ch01_entropy.answers import entropy
from dtree_lib.course.ch02_information_gain.answers import (
    gain_ratio,
    group_labels,
    information_gain,
)
from dtree_lib.course.ch03_gini.answers import gini, majority
from dtree_lib.course.ch04_splitting.answers import best_threshold, midpoints

PIECES = entropy, gain_ratio, gini, majority, midpoints  # these serve as they are
Items = list[Any]


def class_counts(labels: Items) -> list[int]:
    """How often each distinct label occurs."""
    return list(Counter(labels).values())


def entropy_of_counts(counts: Sequence[float]) -> float:
    """The entropy of a set that holds `counts[k]` members of class k."""
    return sum(count / sum(counts) * log2(sum(counts) / count) for count in counts if count > 0)


def gini_of_counts(counts: Sequence[float]) -> float:
    """The Gini impurity of a set that holds `counts[k]` members of class k."""
    total = sum(counts)
    return 1 - sum((count / total) ** 2 for count in counts) if total > 0 else 0.0


def gini_gain(column: Items, labels: Items) -> float:
    """How far Gini impurity falls when the rows are grouped by the column."""
    groups = group_labels(column, labels).values()
    return gini(labels) - sum(len(group) / len(labels) * gini(group) for group in groups)


def conditional_entropy(column: Items, labels: Items) -> float:
    """The entropy that is left in the labels once the column's value is known."""
    return entropy(labels) - information_gain(column, labels)


def split_information(column: Items) -> float:
    """The entropy of the column itself."""
    return entropy(column)


def best_feature(table: Mapping[str, Items], labels: Items, score: Any = information_gain) -> str:
    """The name of the column with the highest score; a tie goes to the first."""
    scores = {name: score(table[name], labels) for name in table}
    return next(name for name in scores if scores[name] >= max(scores.values()) - 1e-9)


def split_cost(values: Items, labels: Items, threshold: float) -> float:
    """The cost of asking whether a value is `<= threshold`."""
    sides = group_labels([value <= threshold for value in values], labels).values()
    return sum(len(side) * gini(side) for side in sides)


def cost(counts: Any) -> float:
    """The number of rows times their Gini impurity."""
    counts = np.atleast_1d(counts).tolist()
    return sum(counts) * gini_of_counts(counts)


def grouping_cost(counts: Mapping[str, Items], left: Collection[str]) -> float:
    """The cost of sending these categories left, and the others right."""
    sides = group_labels([name in left for name in counts], list(counts.values())).values()
    return sum(cost(np.sum(side, axis=0)) for side in sides)


def best_question(rows: Items, labels: Items) -> tuple[str, float] | None:
    """The cheapest feature and threshold, or None if all the rows are alike."""
    best, lowest = None, float("inf")
    for feature in rows[0]:
        cut = best_threshold([row[feature] for row in rows], labels)
        if cut is not None and cut[1] < lowest - 1e-9:
            best, lowest = (feature, round(cut[0], 12)), cut[1]
    return best


def divide(rows: Items, labels: Items, feature: str, threshold: float) -> list[tuple[Items, Items]]:
    """The (rows, labels) that go left, and the (rows, labels) that go right."""
    left = [i for i, row in enumerate(rows) if row[feature] <= threshold]
    right = [i for i, row in enumerate(rows) if row[feature] > threshold]
    return [([rows[i] for i in side], [labels[i] for i in side]) for side in (left, right)]


def stump(x: Any, targets: Any) -> np.ndarray:
    """What the best regression tree of one question predicts for these same rows."""
    x, targets = np.asarray(x), np.asarray(targets)
    sides = [x <= threshold for threshold in np.unique(x)[:-1]]
    fits = [np.where(left, targets[left].mean(), targets[~left].mean()) for left in sides]
    return min(fits, key=lambda fit: ((targets - fit) ** 2).sum())
