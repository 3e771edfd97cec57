"""Chapter 3's pieces of the learner's library."""

from collections import Counter
from math import isclose

from dtree_lib.course.shapes import Candidate, Impurity, Label


def majority(labels: list[Label]) -> Label:
    """The commonest label; in a tie, the first in sorted order."""
    return max(sorted(set(labels)), key=labels.count)


def gini(labels: list[Label]) -> float:
    """The chance that two labels drawn at random, with replacement, differ."""
    shares = [count / len(labels) for count in Counter(labels).values()]
    return sum(share * (1 - share) for share in shares)


def cost(groups: list[list[Label]], impurity: Impurity = gini) -> float:
    """Each group's impurity times its number of rows, added up."""
    return sum(len(group) * impurity(group) for group in groups)


def cheapest(candidates: list[Candidate]) -> Candidate | None:
    """The first (choice, cost) pair of the lowest cost, or None. Rounding settles no tie."""
    best = None
    for candidate in candidates:
        if best is None or (candidate[1] < best[1] and not isclose(candidate[1], best[1])):
            best = candidate
    return best
