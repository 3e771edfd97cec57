"""Answers that chapter 0's exercises must pass, and answers that they must fail."""

from collections import Counter

import numpy as np
import pandas as pd

from tests.course.verdicts import failing, passing


def guide(mass=4500, bill=45):
    def species(island, its_bill, its_mass):
        other = {"Biscoe": its_mass > mass and "Gentoo", "Dream": its_bill > bill and "Chinstrap"}
        return other.get(island) or "Adelie"

    return species


def keeping(test):
    def complete(rows, labels, needed):
        kept = [pair for pair in zip(rows, labels) if test(pair[0], needed)]
        return [row for row, _ in kept], [label for _, label in kept]

    return complete


def naming(choose):
    return lambda leaves, labels: {
        leaf: choose(pd.Series(labels)[np.array(leaves) == leaf].tolist()) for leaf in set(leaves)
    }


RIGHT = [
    ("field_guide", guide()),
    ("complete_rows", keeping(lambda row, needed: None not in map(row.get, needed))),
    ("accuracy", lambda labels, said: np.mean(np.array(labels) == said)),
    ("leaf_labels", naming(lambda group: pd.Series(group).mode()[0])),
]
WRONG = [
    ("field_guide", guide(mass=4600)),
    ("field_guide", guide(mass=4501)),
    ("field_guide", guide(bill=45.5)),
    ("complete_rows", keeping(lambda row, needed: row[needed[0]] is not None)),
    ("complete_rows", keeping(lambda row, needed: all(row[n] not in (None, "") for n in needed))),
    ("accuracy", lambda labels, said: sum(label in said for label in labels) / len(labels)),
    ("accuracy", lambda labels, said: round(np.mean(np.array(labels) == said), 3)),
    ("leaf_labels", naming(lambda group: max(set(group), key=group.count))),
    ("leaf_labels", naming(lambda group: max((n, k) for k, n in Counter(group).items())[1])),
    ("accuracy", lambda labels, said: np.mean([a is b for a, b in zip(labels, said)])),
    ("leaf_labels", naming(lambda group: min(group, key=lambda k: (-group.count(k), k[0])))),
]


test_a_right_answer_passes = passing(RIGHT)
test_a_wrong_answer_fails = failing(WRONG)
