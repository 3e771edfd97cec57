"""`choose_alpha` equals fitting a tree for every alpha and fold."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import is_classifier
from sklearn.metrics import make_scorer
from sklearn.model_selection import (
    KFold,
    PredefinedSplit,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
)

from dtree_lib import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    TreeClassifier,
    TreeRegressor,
    choose_alpha,
)
from dtree_lib.datasets import load_credit, load_weather
from dtree_lib.drawing import svg_of
from tests.examples import outline, random_table, table_for


def three_folds(model):
    return (StratifiedKFold if is_classifier(model) else KFold)(3, shuffle=True, random_state=0)


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
@pytest.mark.parametrize("missing", ["learned", "fractional"])
def test_against_refitting(kind, missing):
    X, y = table_for(kind, n_rows=50, columns="nnn")
    model = kind(missing=missing, max_leaf_nodes=8)
    choice, folds = choose_alpha(model, X, y, cv=3), three_folds(model)
    assert not hasattr(model, "schema_")
    for alpha, n_leaves, error, spread in zip(*choice[:4]):
        predicted = cross_val_predict(model.set_params(ccp_alpha=alpha), X, y, cv=folds)
        losses = predicted != y if kind is TreeClassifier else (predicted - y) ** 2
        assert_allclose([error, spread], [losses.mean(), losses.std() / np.sqrt(50)])
        assert model.fit(X, y).get_n_leaves() == n_leaves
    best = choice.errors.argmin()
    good = choice.errors <= choice.errors[best] + choice.standard_errors[best]
    assert choice.alpha == choice.alphas[good].max()
    assert choice.best_alpha == choice.alphas[choice.errors == choice.errors[best]].max()
    refitted = model.set_params(ccp_alpha=choice.alpha).fit(X, y)
    assert outline(choice.model.tree_) == outline(refitted.tree_)


@pytest.mark.parametrize("missing", ["learned", "fractional"])
@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_the_standard_error_under_weights_is_the_spread_over_resampled_rows(kind, missing):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(600, 2)), (rng.random(600) < 0.1).astype(int)
    weights, model = np.where(y == 1, 8.0, 1.0), kind(max_depth=2, missing=missing)
    folds = three_folds(model)
    choice = choose_alpha(model, X, y, weights, cv=folds)
    draws = rng.integers(600, size=(2000, 600))
    for alpha, spread in zip(choice.alphas, choice.standard_errors):
        model.set_params(ccp_alpha=alpha)
        predicted = cross_val_predict(model, X, y, cv=folds, params={"sample_weight": weights})
        errors = np.average(((predicted - y) ** 2)[draws], axis=1, weights=weights[draws])
        assert spread == pytest.approx(errors.std(), rel=0.06, abs=1e-9)


@pytest.mark.parametrize("unit", [2.0**-300, 2.0**300])
def test_errors_are_in_the_targets_own_units(unit):
    X, y = random_table(0, 30, n_classes=0)
    plain, scaled = (choose_alpha(TreeRegressor(), X, target, cv=3) for target in (y, y * unit))
    assert_allclose(scaled.errors, plain.errors * unit**2)
    assert_allclose(scaled.standard_errors, plain.standard_errors * unit**2)
    assert scaled.model.get_n_leaves() == plain.model.get_n_leaves()


def test_given_folds_number_the_rows_as_the_caller_does():
    X, y = random_table(0, 40, "nn")
    fold, kept = np.arange(40) % 3, np.arange(40) > 6
    weighted = choose_alpha(TreeClassifier(), X, y, kept, cv=PredefinedSplit(fold))
    dropped = choose_alpha(TreeClassifier(), X[kept], y[kept], cv=PredefinedSplit(fold[kept]))
    assert_allclose(weighted.errors, dropped.errors)


def test_a_long_path_is_thinned_but_keeps_its_ends():
    X, y = random_table(0, 200, "nn", n_classes=0, digits=4)
    n_leaves = choose_alpha(TreeRegressor(), X, y, cv=2).n_leaves
    assert len(n_leaves) <= 60 and (n_leaves[0], n_leaves[-1]) == (200, 1)


def test_another_kind_of_model_is_refused():
    with pytest.raises(TypeError, match="TreeClassifier or TreeRegressor"):
        choose_alpha(C45Classifier(), *random_table(0))


@pytest.mark.parametrize(
    ("model", "price", "scoring"),
    [
        (TreeClassifier(max_leaf_nodes=8), "ccp_alpha", "roc_auc"),
        (TreeClassifier(max_leaf_nodes=8, class_weight="balanced"), "ccp_alpha", "f1_macro"),
        (TreeRegressor(max_leaf_nodes=8), "ccp_alpha", "neg_mean_absolute_error"),
        (CARTClassifier(), "cp", "balanced_accuracy"),
        (CARTRegressor(max_depth=3), "cp", "r2"),
    ],
)
def test_scores_are_those_of_cross_val_score(model, price, scoring):
    X, y = (part[:200] for part in load_credit())
    y = y if is_classifier(model) else X.pop("credit_amount")
    choice = choose_alpha(model, X, y, cv=3, scoring=scoring)
    table = choice.to_frame()
    assert len(table) > 2 and table["leaves"].is_monotonic_increasing
    for row in table.itertuples():
        model.set_params(**{price: getattr(row, price)})
        scores = cross_val_score(model, X, y, cv=three_folds(model), scoring=scoring)
        assert_allclose([row.score, row.standard_error], [scores.mean(), scores.std() / 2**0.5])
        assert model.fit(X, y).get_n_leaves() == row.leaves
    best = table.loc[table["score"].idxmax()]
    good = table[table["score"] >= best["score"] - best["standard_error"]]
    assert best["best"] and table["chosen"].tolist() == [i == good.index[0] for i in table.index]
    assert choice.model.get_params()[price] == good[price].iloc[0]
    assert choice.model.get_n_leaves() == good["leaves"].iloc[0]
    assert scoring in svg_of(choice.chart())


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_groups_keep_copies_of_a_row_from_scoring_each_other(kind):
    rng = np.random.default_rng(0)
    X, y = rng.random((60, 3)).repeat(5, axis=0), rng.integers(2, size=60).repeat(5)
    people = [f"person {row // 5}" for row in range(300)]
    assert choose_alpha(kind(), X, y, cv=5).errors[0] < 0.05
    assert choose_alpha(kind(), X, y, cv=5, groups=people).errors[0] > 0.3


def test_every_fold_has_its_share_of_a_rare_class():
    X, y, seen = np.arange(200)[:, None], np.arange(200) < 10, set()
    scorer = make_scorer(lambda truth, predicted: seen.add(truth.sum()) or 0.0)
    choose_alpha(TreeClassifier(), X, y, scoring=scorer)
    assert seen == {1}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cv", [7, 10, 14])
def test_a_table_too_small_to_stratify_is_still_folded(cv):
    assert choose_alpha(TreeClassifier(), *load_weather(), cv=cv).n_leaves[-1] == 1


@pytest.mark.filterwarnings("ignore:Only one class")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cv": 15}, "14 rows"),
        ({"groups": [1, 2] * 7}, "2 groups"),
        ({"groups": [1, 2]}, "each of the 14 rows"),
        ({"groups": [None, *range(13)]}, "missing in row 0"),
        ({"cv": 7, "scoring": "roc_auc"}, "fewer folds"),
        ({"scoring": "acuracy"}, "acuracy"),
    ],
)
def test_refusals_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        choose_alpha(TreeClassifier(), *load_weather(), **options)
