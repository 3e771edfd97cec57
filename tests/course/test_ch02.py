"""Answers that chapter 2's exercises must pass, and answers that they must fail."""

from statistics import median

from dtree_lib.course.ch01_entropy.answers import entropy
from dtree_lib.course.ch02_information_gain.answers import (
    gain_ratio,
    group_labels,
    information_gain,
)
from tests.course.verdicts import failing, passing


def by_value(column, labels):
    return {v: [label for at, label in zip(column, labels) if at == v] for v in set(column)}


def mutual(column, labels):
    return entropy(column) + entropy(labels) - entropy(list(zip(column, labels)))


def choosing(bar):
    def choose(table, labels):
        gains = {name: mutual(table[name], labels) for name in table}
        shortlist = [name for name in table if gains[name] >= bar(list(gains.values()))]
        return sorted(shortlist, key=lambda name: -gain_ratio(table[name], labels))[0]

    return choose


RIGHT = [
    ("group_labels", by_value),
    ("information_gain", mutual),
    ("best_feature", lambda t, labels: sorted(t, key=lambda name: -mutual(t[name], labels))[0]),
    ("gain_ratio", lambda c, labels: mutual(c, labels) / entropy(c) if len(set(c)) > 1 else 0),
    ("careful_choice", choosing(lambda gains: sum(gains) / len(gains) - 1e-9)),
]
WRONG = [
    ("group_labels", lambda c, labels: {v: g for v, g in group_labels(c, labels).items() if v}),
    ("group_labels", lambda c, labels: group_labels(c[::-1], labels[::-1])),
    ("information_gain", lambda c, labels: information_gain([v == c[0] for v in c], labels)),
    ("information_gain", lambda c, labels: round(mutual(c, labels), 4)),
    ("best_feature", lambda t, labels: max((information_gain(t[n], labels), n) for n in t)[1]),
    ("best_feature", lambda t, labels: max(t, key=lambda name: gain_ratio(t[name], labels))),
    ("gain_ratio", lambda c, labels: mutual(c, labels) / max(entropy(c), 1)),
    ("careful_choice", choosing(lambda gains: median(gains) - 1e-9)),
    ("careful_choice", choosing(lambda gains: sum(gains) / len(gains))),
    ("best_feature", lambda t, labels: max(t, key=lambda n: round(mutual(t[n], labels), 2))),
    ("gain_ratio", lambda c, labels: gain_ratio(c, labels) if entropy(c) > 0.1 else 0.0),
]


test_a_right_answer_passes = passing(RIGHT)
test_a_wrong_answer_fails = failing(WRONG)
