"""Trees, rows and a grower's parts, on which chapter 5's exercises are checked."""

from random import Random

from dtree_lib.course.ch01_entropy.answers import entropy
from dtree_lib.course.ch03_gini.answers import gini, majority
from dtree_lib.course.ch04_splitting.answers import best_question
from dtree_lib.course.samples import CATEGORIES, CLASSES, columns, rows_of, some
from dtree_lib.course.shapes import Label, Node, Question, Row

VALUES = [-1.5, -1, 0, 0.5, 2]


def node(prediction: Label, size: int, question: Question | None = None, *children: Node) -> Node:
    """A node whose impurity does not matter."""
    return {
        "prediction": prediction,
        "size": size,
        "impurity": 0.5 if question else 0.0,
        "question": question,
        "children": list(children),
    }


def a_question(rng: Random) -> Question:
    """A threshold, or up to four groups that may leave a category out."""
    if rng.random() < 0.5:
        return {"feature": rng.choice("xy"), "threshold": rng.choice(VALUES)}
    names, n = rng.sample(CATEGORIES, rng.randint(5, 6)), rng.choice([2, 2, 3, 4])
    return {"feature": "use", "groups": [names[i::n] for i in range(n)]}


def a_tree(rng: Random, depth: int, classes: list[Label]) -> Node:
    """A tree with one route of this depth. Siblings differ in size."""
    if depth == 0:
        return node(rng.choice(classes), rng.randint(1, 9))
    question = a_question(rng)
    n = len(question.get("groups", "LR"))
    depths = [depth - 1, *(rng.randrange(min(depth, 2)) for _ in range(n - 1))]
    children = [a_tree(rng, below, classes) for below in rng.sample(depths, n)]
    if len({child["size"] for child in children}) < n:
        return a_tree(rng, depth, classes)
    return node(rng.choice(classes), sum(child["size"] for child in children), question, *children)


def a_row(rng: Random, missing: float = 0.1) -> Row:
    """A row that any question of `a_question` can be asked of."""
    row = {"x": rng.choice(VALUES), "y": rng.choice(VALUES), "use": rng.choice(CATEGORIES)}
    return {name: None if rng.random() < missing else value for name, value in row.items()}


def node_and_row(rng: Random) -> tuple[Node, Row]:
    """A node with a question, and a row to ask. A group may list `None`, as chapter 4's can."""
    asking = a_tree(rng, 1, CLASSES[1])
    if "groups" in asking["question"] and rng.random() < 0.3:
        rng.choice(asking["question"]["groups"]).append(None)
        return asking, a_row(rng, missing=0.5)
    return asking, a_row(rng)


def node_and_rows(rng: Random) -> tuple[Node, list[Row], list[Label]]:
    """A node with a question, and rows to divide. It has children if some row cannot answer."""
    asking, n = a_tree(rng, 1, CLASSES[1]), rng.randint(0, 7)
    kinds, question = [a_row(rng) for _ in range(n)], asking["question"]
    rows = [dict(row) for row in rng.choices(kinds, k=n)]  # equal rows may differ in their labels
    known = sum(question["groups"], []) if "groups" in question else VALUES
    if all(row[question["feature"]] in known for row in rows):
        asking["children"] = []
    return asking, rows, some(rng, CLASSES, n)


def make_leaf(labels: list[Label]) -> Node:
    """The chapter's own way to make a leaf."""
    return {**node(majority(labels), len(labels)), "impurity": gini(labels)}


def entropy_leaf(labels: list[Label]) -> Node:
    """Another way to make a leaf."""
    return {**make_leaf(labels), "impurity": entropy(labels)}


def find_question(rows: list[Row], labels: list[Label]) -> Question | None:
    """The model's best question. A learner's own may put two groups the other way round."""
    return best_question(rows, labels)


def multiway_question(rows: list[Row], labels: list[Label]) -> Question | None:
    """Another way to find a question: a branch for each value of the first feature that varies."""
    for feature in rows[0]:
        values = sorted({row[feature] for row in rows})
        if len(values) > 1:
            return {"feature": feature, "groups": [[value] for value in values]}
    return None


def table_and_parts(rng: Random) -> tuple:
    """The arguments of `grow`, with or without its limits."""
    n = rng.randint(1, 12)
    parts = (
        rng.choice([make_leaf, entropy_leaf]),
        rng.choice([find_question] * 2 + [multiway_question]),
    )
    limits = rng.randint(0, 4), rng.randint(2, 5)
    return rows_of(**columns(rng, n)), some(rng, CLASSES, n), *parts, *limits[: rng.randint(0, 2)]
