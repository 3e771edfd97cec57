"""The numbers that chapter 3 quotes. This runs in its kernel, after its last cell."""

from math import isclose

from sklearn.tree import DecisionTreeClassifier

from dtree_lib.gini import conditional_gini, gini_gain

assert DecisionTreeClassifier().criterion == TreeClassifier().criterion == "gini"
assert isclose(gini_of_counts(np.array([3, 1, 1])), 14 / 25)
assert isclose(error_rate_of_counts([3, 1, 1]), 0.4)
assert [(len(g), round(gini(g), 3)) for g in islands.values()] == [
    (52, 0),
    (168, 0.387),
    (124, 0.495),
]
steps = np.diff([gini_of_counts(np.array([10 - k, k])) for k in range(6)])
assert np.allclose(steps, [0.18, 0.14, 0.1, 0.06, 0.02])
assert (len(species), round(gini(list(species)), 3)) == (344, 0.636)
assert round(conditional_gini(penguins["island"], species), 3) == 0.367
assert round(gini_gain(penguins["island"], species), 2) == 0.27
assert round(cost(list(islands.values()))) == 126
assert [cost([["yes", "no"], ["yes"]], measure) for measure in (gini, entropy)] == [1, 2]
assert sorted(weather, key=gains["entropy"].get) == sorted(weather, key=gains["Gini"].get)
assert np.allclose(list(gains["error rate"].values()), [1 / 14, 0, 1 / 14, 0])
assert pd.crosstab(weather["outlook"] == "overcast", play).to_numpy().tolist() == [[5, 5], [0, 4]]
assert isclose(error_rate_of_counts([6, 44]) + error_rate_of_counts([24, 26]), 2 * 0.3)
text, best = loans.select_dtypes(exclude="number"), next(iter(ranked))
unseen = [name for name in text if abs(gain(text[name], risk, mistakes)) < 1e-12]
assert len(ranked) == 13 and ranked[best] > 1.9 * sorted(ranked.values())[-2]
bad_share = (risk == "bad").groupby(text[best]).mean()
assert (best, round(bad_share.min(), 2), round(bad_share.max(), 2)) == (
    "checking_status",
    0.12,
    0.49,
)
assert (len(risk), sum(risk == "bad"), text.shape[1], len(unseen)) == (1000, 300, 13, 12)
assert best in unseen
assert export_text(yours) == export_text(built_in) and yours.get_n_leaves() == 4
assert (leaves["error rate"] >= 4 / 3 * leaves[["entropy", "Gini"]].max(axis=1)).all()
assert all(abs(np.mean(scores) - 0.7) < 0.02 for scores in trials["credit"].values())
for scores in trials.values():
    assert abs(np.mean(scores["entropy"]) - np.mean(scores["gini"])) < 0.01
    assert min(map(np.ptp, scores.values())) >= 0.05
assert isclose(lowest_gain(gini_of_counts, np.array([2, 1])), 1 / 9)
for impurity in [entropy_of_counts, gini_of_counts, error_rate_of_counts, gini_squared]:
    assert (lowest_gain(impurity, np.array([4, 36])) < -1e-9) == (impurity is gini_squared)
assert lowest_gain(lambda counts: gini_of_counts(counts) ** 0.5, np.array([4, 36])) > -1e-9

# Problems for paper
ten = list("AAAAACCCGG")
assert np.allclose([error_rate(ten), gini(ten), gini(ten[5:])], [0.5, 0.62, 0.48])
assert isclose(cost([ten[:5], ten[5:]]), 2.4) and isclose(gini_gain([0] * 5 + [1] * 5, ten), 0.38)
for children, worked in [([(7, 2), (2, 7)], 6.22), ([(9, 4), (0, 5)], 5.54)]:
    parts = [["good"] * good + ["bad"] * bad for good, bad in children]
    assert round(cost(parts), 2) == worked and isclose(cost(parts, error_rate), 4)
    w, (p, q) = len(parts[0]) / 18, (part.count("bad") / len(part) for part in parts)
    assert isclose(0.5 - cost(parts) / 18, 2 * w * (1 - w) * (p - q) ** 2)
assert (round(gini_of_counts([7, 2]), 4), round(gini_of_counts([9, 4]), 3)) == (0.3457, 0.426)
