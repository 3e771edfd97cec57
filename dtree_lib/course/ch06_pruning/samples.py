"""Small random tables and trees, on which the exercises of chapters 6 to 9 are marked."""

from random import Random

from dtree_lib.course.ch02_information_gain.answers import group_labels
from dtree_lib.course.ch03_gini.answers import cheapest, cost
from dtree_lib.course.ch04_splitting.answers import midpoints
from dtree_lib.course.ch05_recursion.answers import DecisionTree, grow
from dtree_lib.course.shapes import Cut, Impurity, Label, Node, Question, Row, Value

SKIES = ["fog", "rain", "sun"]
CLASSES: list[list[Label]] = [["no", "yes"], [0, 1], [False, True], ["a", "b", "c"], [-1, 0, 2]]


def xs(*values: Value) -> list[Row]:
    """Rows with one feature."""
    return [{"x": value} for value in values]


def some_rows(rng: Random, n: int) -> list[Row]:
    """Rows with one numeric feature and one categorical."""
    return [{"x": rng.randint(-2, 4), "sky": rng.choice(SKIES)} for _ in range(n)]


def some_tree(rng: Random, classes: list[Label]) -> Node:
    """A tree of random questions about `some_rows`. Every sky has a branch.

    In one tree of four, some rows come once with each class, so that questions may gain nothing.
    """

    def any_question(rows: list[Row], labels: list[Label]) -> Question | None:
        questions: list[Question] = [
            {"feature": "x", "threshold": threshold}
            for threshold in midpoints([row["x"] for row in rows])
        ]
        if len({row["sky"] for row in rows}) == len(SKIES):
            questions += [{"feature": "sky", "groups": [[sky] for sky in SKIES]}] * 2
            questions.append({"feature": "sky", "groups": [SKIES[:2], SKIES[2:]]})
        return rng.choice(questions) if questions else None

    repeated = some_rows(rng, rng.randint(2, 4)) if rng.random() < 0.25 else []
    n = rng.randint(0, 2) if repeated else rng.randint(2, 16)
    rows = some_rows(rng, n) + [row for row in repeated for _ in classes]
    labels = rng.choices(classes, k=n) + classes * len(repeated)
    return grow(rows, labels, DecisionTree().make_leaf, any_question)


def two_rows_a_side(values: list[float], labels: list[Label], impurity: Impurity) -> Cut | None:
    """Another `search`: the cheapest threshold that leaves at least two rows on each side."""
    candidates = []
    for threshold in midpoints(values):
        sides = list(group_labels([value <= threshold for value in values], labels).values())
        if min(map(len, sides)) >= 2:
            candidates.append((threshold, cost(sides, impurity)))
    return cheapest(candidates)
