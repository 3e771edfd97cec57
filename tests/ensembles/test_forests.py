"""Random forests."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_classification, make_friedman1
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import accuracy_score, r2_score

from dtree_lib import ForestClassifier, ForestRegressor, TreeClassifier, TreeRegressor
from dtree_lib.ensembles import bootstrap
from tests.examples import answers, random_table, random_weights, table_for

PAIRS = [(ForestClassifier, TreeClassifier), (ForestRegressor, TreeRegressor)]


@pytest.mark.parametrize(
    "ours, theirs, data",
    [
        (
            ForestClassifier,
            RandomForestClassifier,
            make_classification(3000, 12, n_informative=5, random_state=0),
        ),
        (ForestRegressor, RandomForestRegressor, make_friedman1(3000, noise=1, random_state=0)),
    ],
)
def test_accuracy_matches_scikit_learns(ours, theirs, data):
    X, y = data
    models = [
        kind(n_estimators=60, random_state=0).fit(X[:400], y[:400]) for kind in (ours, theirs)
    ]
    score, expected = (model.score(X[400:], y[400:]) for model in models)
    assert score == pytest.approx(expected, abs=0.02)
    assert_allclose(*(model.feature_importances_ for model in models), atol=0.04)


@pytest.mark.parametrize("forest, tree", PAIRS)
@pytest.mark.parametrize("missing", ["learned", "fractional", "surrogate"])
def test_bagging_and_its_out_of_bag_score_equal_doing_it_by_hand(forest, tree, missing):
    X, y = table_for(forest, n_rows=40)
    options, weights = {"missing": missing, "max_features": None}, random_weights(0, 40)
    model = forest(n_estimators=4, oob_score=True, random_state=0, **options).fit(X, y, weights)
    rngs = [np.random.default_rng(member.random_state) for member in model.estimators_]
    bags = np.array([bootstrap(40, rng) for rng in rngs])
    each = np.array([answers(tree(**options).fit(X, y, bag * weights), X) for bag in bags])
    assert_allclose(answers(model, X), each.mean(axis=0))
    voted = np.flatnonzero((bags == 0).any(axis=0))
    unseen = np.array([each[bags[:, row] == 0, row].mean(axis=0) for row in voted])
    if forest is ForestClassifier:
        found = model.oob_decision_function_
        score = accuracy_score(y, found.argmax(axis=1))
    else:
        found, score = model.oob_prediction_, r2_score(y, model.oob_prediction_)
    assert_allclose(found[voted], unseen)
    assert len(voted) < 40 and np.isfinite(found).all()
    assert model.oob_score_ == pytest.approx(score)
    assert not hasattr(model.set_params(oob_score=False).fit(X, y), "oob_score_")


def test_equal_votes_give_exactly_equal_probabilities():
    X, y = random_table(0, columns="nn", n_classes=3, digits=4)
    model = ForestClassifier(n_estimators=7, random_state=0).fit(X, y)
    votes = sum(tree.predict_proba(X) for tree in model.estimators_)
    assert_array_equal(model.predict_proba(X), votes / 7)


@pytest.mark.parametrize("n_estimators", [1, 3, 30])
def test_out_of_bag_scores_cover_a_rare_class_and_flatter_no_row(n_estimators):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(2000, 4)), rng.random(2000) < 0.03
    model = ForestClassifier(
        n_estimators=n_estimators, class_weight="balanced", oob_score=True, random_state=0
    )
    found = model.fit(X, y).oob_decision_function_
    assert_allclose(found.sum(axis=1), 1)
    assert found[y, 1].mean() < 0.15  # a tree that had seen the row would say 1
    assert model.oob_score_ == np.mean(found.argmax(axis=1) == y) < 0.975
    with_score = model.predict_proba(X)
    assert_array_equal(model.set_params(oob_score=False).fit(X, y).predict_proba(X), with_score)


def test_out_of_bag_predictions_cover_heavy_rows_and_weightless_ones():
    X, y = table_for(ForestRegressor, n_rows=60)
    weights = np.r_[0, 0, 1e6, np.ones(57)]
    model = ForestRegressor(n_estimators=20, oob_score=True, random_state=0).fit(X, y, weights)
    assert_array_equal(model.oob_prediction_[:2], model.predict(X)[:2])
    assert model.oob_score_ == pytest.approx(r2_score(y[2:], model.oob_prediction_[2:]))


def test_two_rows_judge_each_other_and_one_is_refused():
    model = ForestRegressor(n_estimators=1, oob_score=True, random_state=0)
    assert model.fit([[0], [1]], [3, 5]).oob_prediction_.tolist() == [5, 3]
    with pytest.raises(ValueError, match="two rows"):
        model.fit([[0]], [3])


def test_a_member_counts_each_row_once_and_its_draws_as_weight():
    X, y = random_table(0, 100, "nn")
    member = ForestClassifier(n_estimators=1, random_state=0).fit(X, y).estimators_[0]
    drawn = bootstrap(100, np.random.default_rng(member.random_state)) > 0
    root = member.tree_[0]
    assert (root.n_rows, root.weight) == (drawn.sum(), 100)
    assert_array_equal(root.counts, np.bincount(y[drawn]))
    assert member.rules().to_frame()["rows"].sum() == drawn.sum() < 100


def test_the_seed_decides_the_forest_and_the_number_of_jobs_does_not():
    X, y = random_table(0, columns="nnnn", missing_share=0.1)
    one, two, reseeded = (
        ForestClassifier(n_estimators=6, n_jobs=jobs, random_state=seed).fit(X, y).predict_proba(X)
        for jobs, seed in [(1, 0), (2, 0), (1, 1)]
    )
    assert_array_equal(one, two)
    assert (one != reseeded).any()


def test_features_are_drawn_again_until_one_offers_a_split():
    X, y = np.pad(np.arange(8)[:, None], [(0, 0), (9, 9)]), np.arange(8) % 2
    assert TreeClassifier(max_features=1, random_state=0).fit(X, y).score(X, y) == 1


def test_progress_is_reported_only_if_asked_for(capsys):
    for verbose in 0, 1:
        ForestClassifier(n_estimators=20, verbose=verbose).fit([[0], [1]], [0, 1])
    assert capsys.readouterr().out == "".join(f"{n} of 20 trees done\n" for n in range(2, 21, 2))


def test_out_of_bag_needs_a_bootstrap():
    with pytest.raises(ValueError, match="bootstrap=True"):
        ForestClassifier(oob_score=True, bootstrap=False).fit([[0], [1]], [0, 1])


def test_rows_that_are_predicted_a_block_at_a_time_get_the_average_of_the_trees(monkeypatch):
    monkeypatch.setattr("dtree_lib.estimators.forests.CACHED", 1)
    X, y = table_for(ForestRegressor, n_rows=600)
    forest = ForestRegressor(n_estimators=3, random_state=0).fit(X[:50], y[:50])
    expected = np.mean([tree.predict(X) for tree in forest.estimators_], axis=0)
    assert_allclose(forest.predict(X), expected)
