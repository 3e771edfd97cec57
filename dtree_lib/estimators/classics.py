"""ID3, C4.5 and CART as estimators, with the defaults of the programs that they follow."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dtree_lib import algorithms
from dtree_lib.classics.float_widths import on_thresholds
from dtree_lib.estimators.base import Classifier, Regressor
from dtree_lib.estimators.single_tree import PricedTree, SingleTree


@dataclass(eq=False, repr=False, kw_only=True)
class ID3Classifier(Classifier, algorithms.ID3, SingleTree):
    """Quinlan's ID3: information gain, a branch for every category, and no pruning.

    Parameters
    ----------
    criterion : "gain" or "gain_ratio", default "gain"
        How features are compared. A threshold is always chosen by gain.
    min_gain : float, default 0.0
        A node whose best gain, or gain ratio, is less than this stays a leaf.
    max_depth, min_samples_split
        As in `TreeClassifier`.
    missing : "learned", "majority" or "fractional", default "learned"
        Under "learned", a missing category gets a branch of its own.
    categorical_features : list or None, default None
        Numeric columns get thresholds, unless they are named here.
    """

    categorical_features: Any = None


@dataclass(eq=False, repr=False, kw_only=True)
class C45Classifier(Classifier, algorithms.C45, SingleTree):
    """Quinlan's C4.5, with the rules and defaults of Weka's J48.

    A weight is a number of rows. Weights that average less than 1 are scaled up to average 1.

    Parameters
    ----------
    prune : bool, default True
        Apply error-based pruning. False is J48's `-U`.
    confidence : float, default 0.25
        Smaller values prune harder. J48's `-C`.
    min_samples_leaf : int or float, default 2
        The weight that at least two branches of a split must hold. J48's `-M`. A float is a
        fraction of all the rows.
    subtree_raising : bool, default True
        Let pruning replace a node by its heaviest child. False is J48's `-S`.
    categorical_features : list or None, default None
        As in `TreeClassifier`.
    """

    categorical_features: Any = None

    def _encode(self, X: Any) -> np.ndarray:
        matrix = super()._encode(X)
        kinds = X.dtypes if hasattr(X, "columns") else [getattr(X, "dtype", None)]
        is_narrow = any(str(kind).lower() == "float32" for kind in kinds)
        return on_thresholds(self._flat, matrix) if is_narrow else matrix


@dataclass(eq=False, repr=False, kw_only=True)
class CART(algorithms.CART, PricedTree):
    """What the two CART estimators share."""

    _price = "cp"
    criterion: Any = "gini"
    categorical_features: Any = None


@dataclass(eq=False, repr=False, kw_only=True)
class CARTClassifier(Classifier, CART):
    """Breiman, Friedman, Olshen and Stone's CART, with the rules and defaults of R's rpart.

    Splits go two ways, surrogates route missing values, and pruning counts misclassified rows.

    Parameters
    ----------
    criterion : "gini", "entropy" or a function, default "gini"
        As in `TreeClassifier`.
    cp : float, default 0.01
        Each extra leaf must mend more than this fraction of the root's errors.
    max_depth : int or None, default 30
        The most questions on any path.
    min_samples_split : int or float, default 20
        The rows that a node needs to be split. rpart's `minsplit`.
    min_samples_leaf : int, float or None, default None
        The rows that each branch needs; None is a third of `min_samples_split`. rpart's
        `minbucket`.
    categorical_features : list or None, default None
        As in `TreeClassifier`.
    """


@dataclass(eq=False, repr=False, kw_only=True)
class CARTRegressor(Regressor, CART):
    """CART for numbers. As `CARTClassifier`, but it splits and prunes on squared error."""

    criterion: Any = "squared_error"
