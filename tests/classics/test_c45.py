"""C4.5 against Weka's J48."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier

from dtree_lib import C45Classifier
from dtree_lib.classics import c45_pruning
from dtree_lib.datasets import load_credit, load_penguins, load_weather
from tests.examples import RECORDED_TABLES, outline, random_table


@pytest.mark.parametrize("run", ["default", "unpruned"])
@pytest.mark.parametrize("table", RECORDED_TABLES)
def test_leaves_and_probabilities_equal_j48s(recorded, table, run):
    X, y, j48 = recorded("j48", table, run)
    model = C45Classifier(prune=run == "default").fit(X, y)
    assert model.classes_.tolist() == j48["classes"]
    assert model.get_n_leaves() == j48["leaves"]
    assert_allclose(model.predict_proba(X), j48["probabilities"], rtol=0, atol=1e-6)


@pytest.mark.parametrize(
    "options, j48_leaves",
    [({"subtree_raising": False}, 98), ({"confidence": 0.1}, 16), ({"min_samples_leaf": 10}, 47)],
)
def test_other_options_give_j48s_size(options, j48_leaves):
    assert C45Classifier(**options).fit(*load_credit()).get_n_leaves() == j48_leaves


def test_a_threshold_is_a_value_from_the_table():
    tree = C45Classifier().fit(*load_weather(numeric=True)).tree_
    assert [node.split.threshold for node in tree if node.split and not node.split.branch_of] == [
        75
    ]


@pytest.mark.parametrize("unit, n_cuts", [(1, 4), (1e3, 5), (1e-9, 5)])
def test_the_penalty_leaves_out_narrow_gaps_unless_all_are_narrow(unit, n_cuts):
    x = unit * np.array([0, 1, 1.000005, 2, 3, 4, 5, 6])
    root = C45Classifier().fit(x[:, None], [0, 0, 0, 0, 1, 1, 1, 1]).tree_[0]
    assert root.split.gain == approx(1 - np.log2(n_cuts) / 8)


def test_weights_that_sum_to_one_grow_the_tree_of_whole_rows():
    X, y = load_penguins()
    small = C45Classifier().fit(X, y, np.full(344, 1 / 344))
    assert_allclose(small.predict_proba(X), C45Classifier().fit(X, y).predict_proba(X))
    boosted = AdaBoostClassifier(C45Classifier(min_samples_leaf=20), n_estimators=3)
    numbers = X.select_dtypes("number").fillna(0)
    assert boosted.fit(numbers, y).score(numbers, y) > 0.9


@pytest.mark.parametrize("fitted", [np.float32, np.float64])
@pytest.mark.parametrize("asked", [np.float32, np.float64])
@pytest.mark.parametrize("first", [0.4, 0.5])  # the threshold 0.6 rounds up, and 0.7 rounds down
def test_a_row_on_the_threshold_goes_left_at_either_width(fitted, asked, first):
    X, y = (first + np.arange(6)[:, None] / 10).round(1), [0, 0, 0, 1, 1, 1]
    assert C45Classifier().fit(X.astype(fitted), y).predict(X.astype(asked)).tolist() == y


def test_raising_pours_the_same_estimates_whether_or_not_rows_can_be_divided():
    """A missing value in a constant column changes no split, but turns off a shortcut."""
    n_raised = 0
    for seed in range(8):
        X, y = random_table(seed, 150, "nncc", n_classes=3)
        tables = X.assign(z=0.0), X.assign(z=[np.nan] + [0.0] * 149)
        quick, plain = (C45Classifier().fit(table, y) for table in tables)
        assert outline(quick.tree_) == outline(plain.tree_)
        unraised = C45Classifier(subtree_raising=False).fit(tables[0], y)
        n_raised += unraised.get_n_leaves() != quick.get_n_leaves()
    assert n_raised >= 3


def chain(missing_share, wrong_share=0.0, n_rows=1600):
    """The class changes every 40 rows, and each split takes off one such block."""
    rng, x = np.random.default_rng(0), np.arange(n_rows)
    X = np.where(rng.random(n_rows) < missing_share, np.nan, x)[:, None]
    return X, x // 40 % 2 ^ (rng.random(n_rows) < wrong_share)


def allow_steps(monkeypatch, per_cell):
    monkeypatch.setattr(c45_pruning, "FREE_STEPS", 0)
    monkeypatch.setattr(c45_pruning, "STEPS_PER_CELL", per_cell)


def match_no_fingerprint(monkeypatch):
    """Then every subtree is visited, as in J48."""
    usual = c45_pruning.Pruning

    def unmarked(*level, marks, **rest):
        return usual(*level, marks=marks * np.nan, **rest)

    monkeypatch.setattr(c45_pruning, "Pruning", unmarked)


@pytest.mark.parametrize("missing_share", [0, 0.05, 0.3])
def test_passing_over_subtrees_whose_rows_are_the_same_changes_no_tree(monkeypatch, missing_share):
    tables = [random_table(seed, 150, "nncc", 3, missing_share) for seed in range(6)]
    tables.append(chain(missing_share, 0.05, n_rows=400))
    quick = [C45Classifier().fit(X, y).tree_ for X, y in tables]
    match_no_fingerprint(monkeypatch)
    for tree, (X, y) in zip(quick, tables):
        plain = C45Classifier().fit(X, y).tree_
        assert [node[3:] for node in outline(tree)] == [node[3:] for node in outline(plain)]
        assert_allclose(tree.weights, plain.weights, rtol=1e-11)
        assert_allclose(tree.values, plain.values, rtol=1e-11)


@pytest.mark.parametrize(
    "table, per_cell", [(chain(0.002), 4), (chain(0.1), 4), (chain(0, 0.06, n_rows=2400), 2)]
)
def test_raising_on_a_chain_takes_only_a_few_steps_for_each_cell(monkeypatch, table, per_cell):
    """Visiting every subtree would take 13, 12 and 3.4 steps, and more on a longer chain."""
    allow_steps(monkeypatch, per_cell)
    assert C45Classifier().fit(*table).get_depth() > 30


def test_raising_is_refused_past_its_limit_and_the_cure_works(monkeypatch):
    allow_steps(monkeypatch, 1)
    X, y = chain(0.1, n_rows=400)
    with pytest.raises(ValueError, match="subtree_raising=False"):
        C45Classifier().fit(X, y)
    assert C45Classifier(subtree_raising=False).fit(X, y).get_depth() > 5


def test_a_tree_of_countless_empty_leaves_is_refused():
    rng = np.random.default_rng(0)
    X, y = rng.integers(3000, size=(6000, 2)), rng.integers(2, size=6000)
    with pytest.raises(ValueError, match="identifier"):
        C45Classifier(min_samples_leaf=1, categorical_features=[0, 1]).fit(X, y)
