"""A tree's losses on held-out rows at many alphas, without pruning it at each."""

import numpy as np

from dtree_lib.compiled import compiled, inner_loop
from dtree_lib.node import TOLERANCE, first_largest
from dtree_lib.pruning.cost_complexity import collapses
from dtree_lib.pruning.subtrees import cut
from dtree_lib.recursion import PackedTree, find_leaves, predict_values


def losses_by_alpha(
    tree: PackedTree,
    collapse_alphas: np.ndarray,
    alphas: np.ndarray,
    X: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    regression: bool,
) -> np.ndarray:
    """At each rising alpha, the rows' sums of w, w × loss, w², w² × loss and w² × loss²."""

    def answers(values: np.ndarray) -> np.ndarray:
        return np.array(values[:, 0] if regression else first_largest(values), float)

    totals = np.zeros((5, len(alphas)))
    totals[0], totals[2] = weights.sum(), weights @ weights
    if tree.divides_rows:  # A row's answer mixes several leaves, so each subtree must be asked.
        for a, alpha in enumerate(alphas):
            subtree = cut(tree, collapses(collapse_alphas, alpha))
            misses = answers(predict_values(subtree, X)) - targets
            weighted = weights * (misses**2 if regression else misses != 0)
            totals[[1, 3, 4], a] = weighted.sum(), weights @ weighted, weighted @ weighted
        return totals
    firsts = np.searchsorted(alphas * (1 + TOLERANCE), collapse_alphas)
    nodes = tree.parents, firsts, answers(tree.values)
    rows = find_leaves(tree, X), np.array(targets, float), np.array(weights, float)
    compiled(climb)(*nodes, *rows, regression, totals[1], totals[3], totals[4], n_cells=len(X))
    return totals


@inner_loop
def climb(
    parents: np.ndarray,
    firsts: np.ndarray,
    answers: np.ndarray,
    leaves: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    regression: bool,
    w_loss: np.ndarray,
    w2_loss: np.ndarray,
    w2_loss2: np.ndarray,
) -> None:
    """As alpha rises, a row's leaf moves up its path. A node is that leaf from its own first alpha
    until its parent's."""
    for row in range(len(leaves)):
        node, a = leaves[row], 0
        while a < len(w_loss):
            until = firsts[parents[node]] if node else len(w_loss)
            miss = answers[node] - targets[row]
            if miss != 0:
                weighted = weights[row] * (miss * miss if regression else 1.0)
                for b in range(a, until):
                    w_loss[b] += weighted
                    w2_loss[b] += weighted * weights[row]
                    w2_loss2[b] += weighted * weighted
            node, a = parents[node], until
