"""Chapter 4's pieces of the learner's library."""

from itertools import combinations

from dtree_lib.course.ch02_information_gain.answers import group_labels
from dtree_lib.course.ch03_gini.answers import cheapest, cost, gini
from dtree_lib.course.shapes import Candidate, Cut, Impurity, Label, Question, Row, Search, Value


def midpoints(values: list[float]) -> list[float]:
    """The thresholds worth trying: one between each pair of neighbouring values."""
    distinct = sorted(set(values))
    return [(low + high) / 2 for low, high in zip(distinct, distinct[1:])]


def best_threshold(
    values: list[float], labels: list[Label], impurity: Impurity = gini
) -> Cut | None:
    """The cheapest (threshold, cost), or None if the values never vary."""
    candidates = []
    for threshold in midpoints(values):
        sides = group_labels([value <= threshold for value in values], labels)
        candidates.append((threshold, cost(list(sides.values()), impurity)))
    return cheapest(candidates)


def best_grouping(
    values: list[Value], labels: list[Label], impurity: Impurity = gini
) -> Candidate | None:
    """The cheapest ([left categories, right categories], cost), or None if there is only one."""
    categories = sorted(set(values), key=str)
    largest = len(categories) // 2 if len(categories) <= 12 else 1  # too many to try every group
    candidates = []
    for size in range(1, largest + 1):
        for left in combinations(categories, size):
            right = [category for category in categories if category not in left]
            sides = group_labels([value in left for value in values], labels)
            candidates.append(([list(left), right], cost(list(sides.values()), impurity)))
    return cheapest(candidates)


def best_question(
    rows: list[Row], labels: list[Label], impurity: Impurity = gini, search: Search = best_threshold
) -> Question | None:
    """The cheapest question about any feature, or None if all the rows are alike."""
    candidates = []
    for feature in rows[0]:
        values = [row[feature] for row in rows]
        if any(isinstance(value, str) for value in values):
            kind, found = "groups", best_grouping(values, labels, impurity)
        else:
            kind, found = "threshold", search(values, labels, impurity)
        if found is not None:
            candidates.append(({"feature": feature, kind: found[0]}, found[1]))
    best = cheapest(candidates)
    return None if best is None else best[0]
