"""Answers that chapter 5's exercises must pass, and answers that they must fail."""

from math import inf

from dtree_lib.course.ch05_recursion.answers import DecisionTree, branch, divide, grow, predict
from dtree_lib.course.ch07_missing_values.answers import missing_branch
from tests.course.verdicts import failing, passing


def branching(is_missing):
    def by_table(node, row):
        question = node["question"]
        value = row[question["feature"]]
        if is_missing(value):
            return missing_branch(node)
        if "groups" not in question:
            return int(value > question["threshold"])
        number_of = {name: i for i, group in enumerate(question["groups"]) for name in group}
        return number_of[value] if value in number_of else missing_branch(node)

    return by_table


def walking(steps):
    def by_loop(tree, row):
        for _ in range(steps):
            if tree["question"] is not None:
                tree = tree["children"][branch(tree, row)]
        return tree["prediction"]

    return by_loop


def by_numbers(node, rows, labels):
    taken = [branch(node, row) for row in rows]
    return [
        [[item for item, at in zip(items, taken) if at == number] for items in (rows, labels)]
        for number in range(len(node["question"].get("groups", [0, 1])))
    ]


def growing(depth_of=lambda depth, number: depth - 1, most_children=99):
    def from_a_list(rows, labels, make_leaf, find_question, max_depth=inf, min_samples_split=2):
        root = make_leaf(labels)
        waiting = [(root, rows, labels, max_depth)]
        for node, rows, labels, depth in waiting:
            if depth == 0 or node["size"] < min_samples_split or node["impurity"] == 0:
                continue
            node["question"] = find_question(rows, labels)
            parts = divide(node, rows, labels) if node["question"] else []
            for number, part in enumerate(parts[:most_children]):
                node["children"].append(make_leaf(part[1]))
                waiting.append((node["children"][-1], *part, depth_of(depth, number)))
        return root

    return from_a_list


class SettlesTheDepthOnce(DecisionTree):
    def fit(self, rows, labels):
        if self.max_depth is None:
            self.max_depth = inf
        limits = self.max_depth, self.min_samples_split
        self.tree = grow(rows, labels, self.make_leaf, self.find_question, *limits)
        return self


class SharesOneTree(DecisionTree):
    def fit(self, rows, labels):
        type(self).tree = vars(super().fit(rows, labels)).pop("tree")
        return self


class ReturnsTheRoot(DecisionTree):
    def fit(self, rows, labels):
        return super().fit(rows, labels).tree


class PredictsOneRow(DecisionTree):
    def predict(self, rows):
        return predict(self.tree, rows[0])


class TakesTenForNoLimit(DecisionTree):
    def fit(self, rows, labels):
        self.max_depth = 10 if self.max_depth is None else self.max_depth
        return super().fit(rows, labels)


def looks_for_none_in_the_groups(node, row):
    question = node["question"]
    holds = [row[question["feature"]] in group for group in question.get("groups", [])]
    return holds.index(True) if any(holds) else branch(node, row)


RIGHT = [
    ("branch", branching(lambda value: value is None)),
    ("predict_row", walking(99)),
    ("divide", by_numbers),
    ("grow_tree", growing()),
    ("decision_tree", SettlesTheDepthOnce),
]
WRONG = [
    ("branch", branching(lambda value: not value)),
    ("branch", lambda node, row: min(branch(node, row), 1)),
    ("predict_row", walking(3)),
    ("predict_row", lambda tree, row: predict(tree, row) or tree["prediction"]),
    ("divide", lambda node, rows, labels: divide(node, rows[::-1], labels[::-1])),
    ("divide", lambda node, rows, labels: [part[0] for part in divide(node, rows, labels)]),
    ("grow_tree", growing(lambda depth, number: depth - number)),
    ("grow_tree", growing(lambda depth, number: depth - (number == 0))),
    ("grow_tree", growing(most_children=2)),
    ("decision_tree", SharesOneTree),
    ("decision_tree", ReturnsTheRoot),
    ("decision_tree", PredictsOneRow),
    ("decision_tree", TakesTenForNoLimit),
    ("branch", looks_for_none_in_the_groups),
    ("divide", lambda node, rows, y: divide(node, rows, [y[rows.index(row)] for row in rows])),
]


test_a_right_answer_passes = passing(RIGHT)
test_a_wrong_answer_fails = failing(WRONG)
