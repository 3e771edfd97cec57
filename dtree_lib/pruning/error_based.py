"""C4.5's pruning, which needs no validation rows: it is pessimistic about the training errors."""

from math import sqrt
from statistics import NormalDist

from dtree_lib.compiled import inner_loop
from dtree_lib.node import Tree
from dtree_lib.pruning.subtrees import leaf_errors, prune_upwards
from dtree_lib.recursion import PackedTree, flatten

MARGIN = 0.1  # errors: C4.5 takes the simpler tree even when it looks this much worse


def estimated_errors(n: float, errors: float, confidence: float = 0.25) -> float:
    """The errors to fear from a leaf that gets `errors` of its `n` training rows wrong.

    This is n times its pessimistic error rate, approximated as C4.5 does once there are errors.
    """
    return feared_errors(n, errors, *confidence_of(confidence))


def confidence_of(confidence: float) -> tuple[float, float]:
    """A confidence, and how many standard deviations it stands for."""
    return float(confidence), -NormalDist().inv_cdf(confidence)


@inner_loop
def feared_errors(n: float, errors: float, confidence: float, z: float) -> float:
    """The sum behind `estimated_errors`."""
    if n == 0:
        return 0.0
    if errors >= 1:
        return wilson(n, errors, z)
    flawless = n * (1 - confidence ** (1 / n))  # exact; then a straight line to one error
    return flawless + errors * (max(wilson(n, 1.0, z), 1.0) - flawless)


@inner_loop
def wilson(n: float, errors: float, z: float) -> float:
    """n times the upper end of Wilson's interval."""
    if errors + 0.5 >= n:
        return n
    rate = (errors + 0.5) / n
    spread = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n))
    return n * (rate + z * z / (2 * n) + spread) / (1 + z * z / n)


def error_based_prune(tree: Tree, confidence: float = 0.25) -> PackedTree:
    """From the bottom up, drop each subtree that lowers the estimated errors by 0.1 or less."""
    tree, level = flatten(tree), confidence_of(confidence)
    leaves = zip(tree.weights.tolist(), leaf_errors(tree).tolist())
    return prune_upwards(tree, [feared_errors(n, errors, *level) for n, errors in leaves], MARGIN)
