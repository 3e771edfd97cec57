"""Answers that chapter 4's exercises must pass, and answers that they must fail."""

from itertools import combinations

import numpy as np

from dtree_lib.course.ch03_gini.answers import cheapest, cost, gini
from dtree_lib.course.ch04_splitting.answers import (
    best_grouping,
    best_question,
    best_threshold,
    midpoints,
)
from dtree_lib.course.ch04_splitting.side_answers import grouping_cost
from tests.course.verdicts import failing, passing


def by_masks(values, labels, impurity=gini, thresholds=midpoints):
    x, y = np.array(values), np.array(labels)
    sides = {t: [y[x <= t].tolist(), y[x > t].tolist()] for t in thresholds(values)}
    return cheapest([(t, cost(sides[t], impurity)) for t in sides])


def grouping(limit=12, largest=lambda m: m - 1):
    def search(values, labels, impurity=gini):
        names, found = set(values), []
        for size in range(1, 2 if len(names) > limit else largest(len(names)) + 1):
            for left in combinations(names, size):
                sides = [[y for x, y in zip(values, labels) if (x in left) == s] for s in (0, 1)]
                found.append(([list(names - set(left)), list(left)], cost(sides, impurity)))
        return min(reversed(found), key=lambda pair: pair[1], default=None)

    return search


def asking(is_text, choose=cheapest, order=list):
    def question(rows, labels, impurity=gini, search=best_threshold):
        found = []
        for name in order(rows[0]):
            values = [row[name] for row in rows]
            key, how = ("groups", grouping()) if is_text(values) else ("threshold", search)
            if best := how(values, labels, impurity):
                found.append(({key: best[0], "feature": name}, best[1]))
        return choose(found)[0] if found else None

    return question


def has_text(values):
    return str in map(type, values)


def by_running_sums(values, labels):
    order = np.argsort(values)
    x, codes = np.array(values)[order], np.unique(labels, return_inverse=True)[1][order]
    left = np.eye(codes.max() + 1)[codes].cumsum(axis=0)
    sides = np.stack([left[:-1], left[-1] - left[:-1]])
    costs = (sides.sum(axis=2) - (sides**2).sum(axis=2) / sides.sum(axis=2)).sum(axis=0)
    return [((x[i] + x[i + 1]) / 2, costs[i]) for i in np.flatnonzero(np.diff(x))]


def recounting(values, labels):
    x, y = map(list, zip(*sorted(zip(values, labels))))
    gaps = [i for i in range(1, len(x)) if x[i - 1] < x[i]]
    return [((x[i - 1] + x[i]) / 2, cost([y[:i], y[i:]])) for i in gaps]


def sorting_by(key):
    def grouping(counts):
        order = sorted(counts, key=lambda name: key(*counts[name]))
        ends = [set(order[i:]) for i in range(1, len(order))]
        return min(ends, key=lambda side: grouping_cost(counts, side))

    return grouping


def every_grouping(counts):
    sides = (set(side) for size in range(1, len(counts)) for side in combinations(counts, size))
    return min(sides, key=lambda side: grouping_cost(counts, side))


def never_alone(place):
    def search(values, labels, impurity=gini):
        names, found = sorted(set(values), key=str), []
        if len(names) <= 12:
            return best_grouping(values, labels, impurity)
        for name in set(names) - {names[place]}:
            sides = [[y for x, y in zip(values, labels) if (x == name) == s] for s in (0, 1)]
            found.append(([list(set(names) - {name}), [name]], cost(sides, impurity)))
        return cheapest(found)

    return search


RIGHT = [
    ("midpoints", lambda values: np.unique(values)[:-1] + np.diff(np.unique(values)) / 2),
    ("cheapest_threshold", by_masks),
    ("cheapest_grouping", grouping()),
    ("cheapest_question", asking(has_text)),
    ("sweep", by_running_sums),
    ("best_grouping", sorting_by(lambda a, b: b / (a + b))),
]
WRONG = [
    ("midpoints", lambda values: [round(middle, 2) for middle in midpoints(values)]),
    ("midpoints", lambda values: midpoints([value for value in values if value])),
    ("cheapest_threshold", lambda v, y, f=gini: by_masks(v, y, f, lambda v: sorted(set(v))[:-1])),
    ("cheapest_threshold", lambda v, y, f=gini: by_masks(v, y, f, lambda v: midpoints(v)[::-1])),
    ("cheapest_grouping", grouping(limit=11)),
    ("cheapest_grouping", grouping(limit=99)),
    ("cheapest_grouping", grouping(largest=lambda m: min(2, m - 1))),
    ("cheapest_grouping", lambda *case: (best := best_grouping(*case)) and (best[0][0], best[1])),
    ("cheapest_question", asking(lambda values: isinstance(values[0], str))),
    ("cheapest_question", asking(lambda values: not isinstance(values[0], int | float))),
    ("cheapest_question", asking(has_text, order=sorted)),
    ("cheapest_question", asking(has_text, lambda pairs: min(pairs, key=lambda pair: pair[1]))),
    ("cheapest_question", lambda *case: (best_question(*case), 0.0)),
    ("sweep", recounting),
    ("best_grouping", every_grouping),
    ("best_grouping", sorting_by(lambda a, b: a - b)),
    ("best_grouping", sorting_by(lambda a, b: a / (b + 1))),
    ("cheapest_grouping", never_alone(0)),
    ("cheapest_grouping", never_alone(-1)),
]


test_a_right_answer_passes = passing(RIGHT)
test_a_wrong_answer_fails = failing(WRONG)
