"""A tree as if-then rules, one for each leaf."""

from dataclasses import dataclass
from math import isnan, sqrt
from typing import Any

from dtree_lib import wording
from dtree_lib.explanation.conditions import Condition, narrowed
from dtree_lib.node import Node, Tree, first_largest
from dtree_lib.schema import Schema


@dataclass(frozen=True)
class Rule:
    """If a row meets all the conditions, the tree gives it this prediction."""

    conditions: tuple[Condition, ...]
    leaf: int  # its position in the tree
    support: float  # how many training rows it covers
    weight: float  # their total weight
    prediction: Any  # a label, or a number
    accuracy: float | None = None  # for a label: the share of those rows that have it
    error: float | None = None  # for a number: the root of those rows' mean squared error


def rules_of(
    tree: Tree, schema: Schema, show_missing: bool | None = None, unit: float | None = 1.0
) -> list[Rule]:
    """The tree's rules, the best supported first. No row can meet two of them.

    In regression, a rule's error is `unit` times the square root of its impurity. It is None if
    `unit` is.
    """
    found = leaf_conditions(tree, schema, show_missing)
    found.sort(key=lambda pair: (-wording.size(tree[pair[0]]), pair[0]))
    return [rule_for(tree[i], i, conditions, schema, unit) for i, conditions in found]


def leaf_conditions(
    tree: Tree, schema: Schema, show_missing: bool | None
) -> list[tuple[int, tuple[Condition, ...]]]:
    """Each leaf, with one condition for each feature that is asked about on the way to it."""
    leaves = []
    waiting: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while waiting:
        i, known = waiting.pop()
        split = tree[i].split
        if split is None:
            leaves.append((i, tuple(known.values())))
            continue
        before = known.get(split.feature) or Condition(schema.features[split.feature])
        narrower = narrowed(before, split, wording.marks_missing(split, show_missing))
        for child, after in zip(tree[i].children, narrower):
            if after.allows_a_value or after.or_missing:
                waiting.append((child, known | {split.feature: after}))
    return leaves


def rule_for(
    node: Node, leaf: int, conditions: tuple[Condition, ...], schema: Schema, unit: float | None
) -> Rule:
    """A leaf's rule. One that no training row reached has no accuracy or error."""
    evidence = float(node.n_rows), float(node.weight)
    if schema.classes is None:
        error = (
            unit * sqrt(max(node.impurity, 0))
            if unit and node.weight > 0 and not isnan(node.impurity)
            else None
        )
        return Rule(conditions, leaf, *evidence, float(node.value[0]), error=error)
    best, sizes = int(first_largest(node.value)), wording.class_sizes(node)
    accuracy = float(sizes[best] / sizes.sum()) if sizes is not None and sizes.any() else None
    return Rule(conditions, leaf, *evidence, schema.classes[best], accuracy)
