"""Chapter 7's pieces of the learner's library. Chapter 5's call them, so they use none of those."""

from functools import partial
from math import inf, isclose

from dtree_lib.course.ch02_information_gain.answers import group_labels
from dtree_lib.course.ch03_gini.answers import cheapest, cost, gini
from dtree_lib.course.ch04_splitting.answers import best_question, best_threshold
from dtree_lib.course.shapes import Cut, Impurity, Label, Node, Question, Row, Search, Value


def missing_branch(node: Node) -> int:
    """The branch for a row that cannot answer: the one that was learned, or else the largest."""
    if "missing" in node["question"]:
        return node["question"]["missing"]
    sizes = [child["size"] for child in node["children"]]
    return sizes.index(max(sizes))


def missing_direction(
    left: list[Label], right: list[Label], missing: list[Label], impurity: Impurity = gini
) -> int:
    """The branch, 0 or 1, in which the missing rows make the cheaper split. A tie goes to 1."""
    to_left = cost([left + missing, right], impurity)
    to_right = cost([left, right + missing], impurity)
    return 0 if to_left < to_right and not isclose(to_left, to_right) else 1


def threshold_with_missing(
    values: list[Value],
    labels: list[Label],
    impurity: Impurity = gini,
    search: Search = best_threshold,
) -> Cut | None:
    """The cheapest (threshold, cost), with the missing values above all the others, or below."""
    known = [value for value in values if value is not None]
    if not known:
        return None
    candidates = []
    for stand_in in (max(known) + 1, min(known) - 1):
        filled = [stand_in if value is None else value for value in values]
        found = search(filled, labels, impurity)
        if found is not None:  # a threshold above every known value asks "is it missing?"
            candidates.append((inf if found[0] >= max(known) else found[0], found[1]))
    return cheapest(candidates)


def question_with_missing(
    rows: list[Row], labels: list[Label], impurity: Impurity = gini, search: Search = best_threshold
) -> Question | None:
    """The best question, and under "missing" the branch that suits the rows without an answer."""
    question = best_question(rows, labels, impurity, partial(threshold_with_missing, search=search))
    if question is None:
        return None
    values = [row[question["feature"]] for row in rows]
    if None not in values:
        return question
    if "groups" in question:  # None was grouped like any other category
        return {**question, "missing": 0 if None in question["groups"][0] else 1}
    if question["threshold"] == inf:
        return {**question, "missing": 1}
    answers = [None if value is None else value <= question["threshold"] for value in values]
    said = group_labels(answers, labels)
    return {**question, "missing": missing_direction(said[True], said[False], said[None], impurity)}
