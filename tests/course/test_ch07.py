"""Answers that chapter 7's exercises must pass, and answers that they must fail."""

from math import inf

import numpy as np
import pandas as pd

from dtree_lib.course.ch03_gini.answers import cheapest, cost, gini
from dtree_lib.course.ch04_splitting.answers import best_question, best_threshold
from dtree_lib.course.ch07_missing_values.answers import missing_direction, threshold_with_missing
from tests.course.verdicts import first_passing


def branch_by_argmax(node):
    learned = node["question"].get("missing")
    return np.argmax([c["size"] for c in node["children"]]) if learned is None else learned


def branch_of_two(node):
    if "missing" in node["question"]:
        return node["question"]["missing"]
    return int(node["children"][1]["size"] > node["children"][0]["size"])


def direction_by_cheapest(left, right, missing, impurity=gini):
    splits = {1: [left, missing + right], 0: [missing + left, right]}
    return cheapest([(side, cost(split, impurity)) for side, split in splits.items()])[0]


def direction_forgetting_the_other_branch(left, right, missing, impurity=gini):
    return int(cost([left + missing], impurity) >= cost([right + missing], impurity))


def direction_to_two_places(left, right, missing, impurity=gini):
    splits = [left + missing, right], [left, right + missing]
    to_left, to_right = (round(cost(split, impurity), 2) for split in splits)
    return int(to_left >= to_right)


def searching_with(stand_ins):
    def answer(values, labels, impurity=gini, search=best_threshold):
        column = pd.Series(values, dtype=float)
        if column.isna().all():
            return None
        found = [search(list(column.fillna(x)), labels, impurity) for x in stand_ins(column)]
        best = cheapest([pair for pair in found if pair])
        return best and [best[0] if best[0] < column.max() else inf, best[1]]

    return answer


def asking(pass_impurity=True, reorder=False, whole_row=False):
    def answer(rows, labels, impurity=gini, search=best_threshold):
        q = best_question(rows, labels, impurity, lambda *a: threshold_with_missing(*a, search))
        if q and reorder and "groups" in q:
            q["groups"] = [group[::-1] for group in q["groups"][::-1]]
        cells = [row[q["feature"]] for row in rows] if q else []
        if q and whole_row and any(None in row.values() for row in rows):
            q["missing"] = 1
        if None in cells and "groups" in q:
            q["missing"] = [None in group for group in q["groups"]].index(True)
        elif None in cells:
            parts = [], [], []
            for cell, label in zip(cells, labels):
                parts[2 if cell is None else cell > q["threshold"]].append(label)
            measure = impurity if pass_impurity else gini
            q["missing"] = missing_direction(*parts, measure) if parts[1] else 1
        return q

    return answer


def weights_by_arrays(node, rows, weights, share=None):
    x = np.array([row[node["question"]["feature"]] for row in rows], dtype=float)
    weights = np.array(weights)
    left = x <= node["question"]["threshold"]
    share = share or weights[left].sum() / weights[~np.isnan(x)].sum()
    parts = np.where(np.isnan(x), share, left)
    return weights * parts, weights * (1 - parts)


def weights_of_incomplete_rows(node, rows, weights):
    blanked = [dict.fromkeys(row) if None in row.values() else row for row in rows]
    return weights_by_arrays(node, blanked, weights)


PAIRS = {
    "missing_branch": (branch_by_argmax, branch_of_two),
    "missing_direction": (
        direction_by_cheapest,
        direction_forgetting_the_other_branch,
        direction_to_two_places,
    ),
    "threshold_with_missing": (
        searching_with(lambda column: (column.max() + 7, column.min() - 7)),
        searching_with(lambda column: (column.min() - 1, column.max() + 1)),
        searching_with(lambda column: (1e6, -1e6)),
    ),
    "question_with_missing": (
        asking(reorder=True),
        asking(pass_impurity=False),
        asking(whole_row=True),
    ),
    "impute": (
        lambda training, new: pd.Series(new).fillna(pd.Series(training).mean()),
        lambda training, new: np.nan_to_num(new, nan=np.nanmedian(training)),
    ),
    "fractional_weights": (
        weights_by_arrays,
        lambda *case: weights_by_arrays(*case, share=0.5),
        weights_of_incomplete_rows,
    ),
}


test_the_first_answer_passes_and_the_others_fail = first_passing(PAIRS)
