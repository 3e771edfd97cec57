"""Chapter 10's pieces of the learner's library."""

from dtree_lib.course.ch05_recursion.answers import branch
from dtree_lib.course.shapes import Label, Node, Question, Row, Value


def condition(question: Question, number: int) -> str:
    """In words, the answer that leads down this branch of the question."""
    if "threshold" in question:
        answer = f"{'<=' if number == 0 else '>'} {question['threshold']:.10g}"
    else:
        answer = f"in {question['groups'][number]}"
    ending = " or missing" if question.get("missing") == number else ""
    return f"{question['feature']} {answer}{ending}"


def rules(tree: Node) -> list[tuple[list[str], Label, int]]:
    """The (conditions, prediction, size) of each leaf, from left to right."""
    if not tree["children"]:
        return [([], tree["prediction"], tree["size"])]
    return [
        ([condition(tree["question"], number), *conditions], prediction, size)
        for number, child in enumerate(tree["children"])
        for conditions, prediction, size in rules(child)
    ]


def explain(tree: Node, row: Row) -> list[tuple[Value, str]]:
    """For each question on the row's path: its value, and the condition that it follows."""
    if not tree["children"]:
        return []
    question, number = tree["question"], branch(tree, row)
    step = row[question["feature"]], condition(question, number)
    return [step, *explain(tree["children"][number], row)]


def importances(tree: Node) -> dict[str, float]:
    """Each feature's share of the cost that the tree's questions remove."""
    decreases: dict[str, float] = {}
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        waiting += node["children"]
        if node["children"]:
            feature = node["question"]["feature"]
            after = sum(child["size"] * child["impurity"] for child in node["children"])
            decreases[feature] = decreases.get(feature, 0) + node["size"] * node["impurity"] - after
    total = sum(decreases.values())
    return {name: amount / total for name, amount in decreases.items()} if total > 1e-9 else {}
