"""Answers that chapter 3's exercises must pass, and answers that they must fail."""

from itertools import product
from math import isclose
from statistics import multimode

import numpy as np

from dtree_lib.course.ch03_gini.answers import cheapest, cost, gini
from tests.course.verdicts import failing, passing


def first_close_to_lowest(candidates, close=isclose):
    lowest = min((price for _, price in candidates), default=0)
    return next((pair for pair in candidates if close(pair[1], lowest)), None)


def without_capitals(label):
    return label.lower() if isinstance(label, str) else label


def by_pairs(labels):
    return np.mean([a != b for a, b in product(labels, repeat=2)])


def lowest(allowed):
    def lowest_gain(impurity, counts):
        splits = [(list(a), list(counts - a)) for a in np.ndindex(*(counts + 1))]
        costs = [sum(a) * impurity(a) + sum(b) * impurity(b) for a, b in splits if allowed(a, b)]
        return impurity(counts) - max(costs) / sum(counts)

    return lowest_gain


RIGHT = [
    ("majority", lambda labels: min(multimode(labels))),
    ("cheapest", first_close_to_lowest),
    ("error_rate", lambda counts: sum(sorted(counts)[:-1]) / sum(counts)),
    ("gini", lambda counts: sum(n * (sum(counts) - n) for n in counts) / sum(counts) ** 2),
    ("gini_of_labels", by_pairs),
    ("cost", lambda gs, impurity=gini: np.dot([len(g) for g in gs], [impurity(g) for g in gs])),
    ("lowest_gain", lowest(lambda a, b: sum(a) and sum(b))),
]
WRONG = [
    ("majority", lambda labels: max(set(labels), key=labels.count)),
    ("majority", lambda labels: min(multimode(labels), key=str)),
    ("majority", lambda labels: min(multimode(labels)[:2])),
    ("majority", lambda labels: max(sorted(labels, key=without_capitals), key=labels.count)),
    ("cheapest", lambda pairs: first_close_to_lowest(pairs, lambda a, b: abs(a - b) < 1e-9)),
    ("cheapest", lambda pairs: cheapest([pair for pair in pairs if pair[1]])),
    ("error_rate", lambda counts: 1 - counts[0] / counts.sum()),
    ("gini", lambda counts: 1 - (counts * (counts - 1)).sum() / counts.sum() ** 2),
    ("gini_of_labels", lambda labels: 1 - 1 / len(set(labels))),
    ("gini_of_labels", lambda labels: by_pairs([label == labels[0] for label in labels])),
    ("cost", lambda groups, impurity=gini: cost(groups[:2], impurity)),
    ("cost", lambda groups, impurity=gini: sum(len(set(g)) * impurity(g) for g in groups)),
    ("lowest_gain", lowest(lambda a, b: sum(a))),
    ("lowest_gain", lowest(lambda a, b: 0 < sum(a) < sum(b) or sum(a) == 1)),
    ("gini_of_labels", lambda labels: np.mean([a is not b for a in labels for b in labels])),
]


test_a_right_answer_passes = passing(RIGHT)
test_a_wrong_answer_fails = failing(WRONG)
