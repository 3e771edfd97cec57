"""Choosing how hard to prune, by cross-validation."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import check_scoring
from sklearn.utils import _safe_indexing

from dtree_lib.estimators.base import Training, class_weights
from dtree_lib.estimators.folds import folds_of
from dtree_lib.estimators.single_tree import PricedTree
from dtree_lib.estimators.targets import refuse_misaligned
from dtree_lib.node import TOLERANCE
from dtree_lib.pruning import one_standard_error
from dtree_lib.pruning.held_out import losses_by_alpha

MAX_CANDIDATES = 60

Trials = Iterator[tuple[Any, np.ndarray]]  # each fold's full tree, and the rows that it never saw


class Choice(NamedTuple):
    """The fields of an `AlphaChoice`, which unpacks as a tuple does."""

    alphas: np.ndarray
    n_leaves: np.ndarray  # of the tree grown on all the rows
    errors: np.ndarray
    standard_errors: np.ndarray
    best_alpha: float  # the one with the lowest error
    alpha: float  # the largest within one standard error of that
    model: Any  # fitted on all the rows and pruned at `alpha`


class AlphaChoice(Choice):
    """The `alphas` that were tried, from the largest tree to the smallest, and how each did.

    `errors` holds the error rate or the mean squared error on held-out rows, weighted as the rows
    are; under `scoring`, minus the score. Each has its `standard_errors` and `n_leaves`.
    `best_alpha` has the lowest error, `alpha` is the largest within one standard error of it, and
    `model` is pruned at `alpha`.
    """

    scoring: Any = None

    def to_frame(self) -> pd.DataFrame:
        """A row for each alpha, from the smallest tree to the largest, as in rpart's cp table."""
        name, values = self._measure()
        columns = {
            self.model._price: self.alphas,
            "leaves": self.n_leaves,
            name: values,
            "standard_error": self.standard_errors,
            "best": self.alphas == self.best_alpha,
            "chosen": self.alphas == self.alpha,
        }
        return pd.DataFrame(columns)[::-1].reset_index(drop=True)

    def chart(self, **frame: Any) -> Any:
        """The table as a curve over the number of leaves. The dashed line is the rule's limit."""
        from dtree_lib.drawing import charts

        (name, values), spreads = self._measure(), self.standard_errors
        chosen, best = np.searchsorted(self.alphas, [self.alpha, self.best_alpha])
        label = self.scoring if isinstance(self.scoring, str) else name
        frame = {"xlabel": "leaves", "ylabel": f"cross-validated {label}"} | frame
        figure: Any = charts.curves(
            self.n_leaves,
            values,
            spread={"": spreads},
            mark=(self.n_leaves[chosen], values[chosen], "chosen"),
            log="x",
            **frame,
        )
        limit = values[best] + (spreads[best] if name == "error" else -spreads[best])
        figure.ax.axhline(limit, color="grey", lw=1, ls="--")
        return figure

    def _measure(self) -> tuple[str, np.ndarray]:
        return ("error", self.errors) if self.scoring is None else ("score", -self.errors)


def choose_alpha(
    model: PricedTree,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    cv: Any = 10,
    random_state: Any = 0,
    *,
    scoring: Any = None,
    groups: Any = None,
) -> AlphaChoice:
    """Cross-validate the `ccp_alpha` of a `Tree…` estimator, or the `cp` of a `CART…` one.

    `cv` is a number of shuffled folds, which keep each class's share and keep together the rows
    with one value in `groups`. Or it is one of scikit-learn's ways to deal folds, such as `KFold`.
    `scoring` is one of scikit-learn's scoring functions or its name, such as "roc_auc"; without it,
    trees are judged by their mistakes. Each fold grows one tree and prunes it at every candidate.
    `model` itself is left as it was.
    """
    if not isinstance(model, PricedTree):
        raise TypeError(
            "Pass a TreeClassifier or TreeRegressor, or a CARTClassifier or CARTRegressor, not a "
            f"{type(model).__name__}."
        )
    if isinstance(scoring, list | tuple | set | dict):
        raise TypeError("choose_alpha chooses by one score, so give scoring one name or scorer.")
    refuse_misaligned(X=X, groups=groups)
    full = clone(model).set_params(**{model._price: 0.0}).fit(X, y, sample_weight)
    data = full._read(X, y, sample_weight)
    alphas, n_leaves = candidates(full)
    folds = folds_of(data, X, y, cv, groups, random_state)
    trials = (
        (full.with_tree(full._grow(some_rows(full, data, train))), test) for train, test in folds
    )
    if scoring is None:
        errors, spreads = mistakes(trials, alphas, data)
        unit = data.scale
    else:
        errors, spreads = negated_scores(trials, alphas, data, scoring, X, y, sample_weight)
        unit = 1.0
    positive = errors - 2 * min(errors.min(), 0)
    best = float(alphas[one_standard_error(positive, 0 * spreads)])
    alpha = float(alphas[one_standard_error(positive, spreads)])
    errors, spreads = errors * unit * unit, spreads * unit * unit
    choice = AlphaChoice(alphas, n_leaves, errors, spreads, best, alpha, full.pruned(alpha))
    choice.scoring = scoring
    return choice


def candidates(model: Any) -> tuple[np.ndarray, np.ndarray]:
    """An alpha for each subtree: the geometric middle of the range in which it is the best.

    A long path is thinned, keeping the small trees and ever fewer of the large ones.
    """
    asking = np.flatnonzero(model.tree_.n_children)
    rising = np.sort(np.append(0, model._collapse_alphas()[asking]))
    last_of_tie = np.append(rising[1:] > rising[:-1] * (1 + TOLERANCE), True)
    starts, n_leaves = rising[last_of_tie], np.arange(len(rising), 0, -1)[last_of_tie]
    alphas = np.append(np.sqrt(starts[:-1]) * np.sqrt(starts[1:]), 2 * starts[-1])
    kept = np.arange(len(alphas))
    if len(alphas) > MAX_CANDIDATES:
        from_the_end = np.geomspace(1, len(alphas), MAX_CANDIDATES).round().astype(int)
        kept = np.unique(len(alphas) - from_the_end)
    return alphas[kept], n_leaves[kept]


def some_rows(model: Any, data: Training, rows: np.ndarray) -> Training:
    """A part of the training table, weighted as it would be if it were all."""
    targets, weights = data.targets[rows], data.weights[rows]
    if data.classes is not None and getattr(model, "class_weight", None) == "balanced":
        codes = targets.astype(int)
        weights = weights * class_weights("balanced", data.classes, codes, weights)[codes]
    return data._replace(X=data.X[rows], targets=targets, weights=weights)


def mistakes(trials: Trials, alphas: np.ndarray, data: Training) -> tuple[np.ndarray, np.ndarray]:
    """At each alpha, the weighted mean loss of the held-out rows, and its standard error.

    That is √Σ w²(loss - mean)² / Σ w, so a few heavy rows make the mean less certain.
    """
    totals, weights = np.zeros((5, len(alphas))), data.weights / data.weights.max()
    for fold, test in trials:
        held_out = data.X[test], data.targets[test], weights[test]
        ends = fold._collapse_alphas()
        totals += losses_by_alpha(fold.tree_, ends, alphas, *held_out, data.classes is None)
    w, w_loss, w2, w2_loss, w2_loss2 = totals
    errors = w_loss / w
    return errors, np.sqrt(np.maximum(w2_loss2 - 2 * errors * w2_loss + errors**2 * w2, 0)) / w


def negated_scores(
    trials: Trials, alphas: np.ndarray, data: Training, scoring: Any, X: Any, y: Any, weights: Any
) -> tuple[np.ndarray, np.ndarray]:
    """At each alpha, minus the folds' mean score, and its standard error."""
    scores = []
    for fold, test in trials:
        rows, scorer = np.flatnonzero(data.kept)[test], check_scoring(fold, scoring)
        held_out = _safe_indexing(X, rows), _safe_indexing(y, rows)
        weighted = {} if np.ndim(weights) == 0 else {"sample_weight": np.asarray(weights)[rows]}
        scores.append([scorer(fold := fold.pruned(a), *held_out, **weighted) for a in alphas])
    if not np.isfinite(scores).all():
        raise ValueError(
            f"The score {scoring!r} is not defined in some fold, as happens when a fold holds no "
            "row of a rare class. Use fewer folds."
        )
    return -np.mean(scores, axis=0), np.std(scores, axis=0, ddof=1) / np.sqrt(len(scores))
