"""The numbers that chapter 4 quotes. This runs in its kernel, after its last cell."""

from collections import Counter

from dtree_lib.course.ch04_splitting.side_answers import grouping_cost, sweep

assert (len(flippers), len(set(flippers)), len(flipper_gains)) == (342, 55, 54)
assert not Counter(zip(few_flippers, few_species)) - Counter(zip(flippers, species))
assert midpoints(few_flippers) == thresholds
few_costs = [round(price, 2) for _, price in sweep(few_flippers, few_species)]
assert few_costs == [2.86, 1.67, 2.93, 1.5, 3.0, 3.43]
assert best_threshold(few_flippers, few_species) == (207.5, 1.5) and 0.1 + 0.2 > 0.3
assert (round(gini(few_species[:3]), 3), round(gini(few_species[3:]), 2)) == (0.444, 0.32)
assert max(flipper_gains, key=flipper_gains.get) == 206.5
lengths = X["flipper_length_mm"]
assert set(y[lengths > 212.5]) == {"Gentoo"} and (y[lengths <= 212.5] == "Gentoo").sum() == 32
assert y[lengths > 206.5].nunique() == y[lengths <= 206.5].nunique() == 3
inches = lengths / 25.4
assert (inches <= best_threshold(list(inches), species)[0]).equals(lengths <= 206.5)

assert (len(risks), len(table), table.sum(axis=1).min()) == (1000, 10, 9)
multiway = gini_gain(purposes, risks)
one_hot = max(gini_gain([purpose == name for purpose in purposes], risks) for name in table.index)
assert [round(gain, 4) for gain in (multiway, one_hot, best_gain)] == [0.0140, 0.0048, 0.0119]
assert one_hot == gini_gain([purpose == "radio/tv" for purpose in purposes], risks)
assert round(best_gain / multiway, 2) == 0.85 and 2**9 - 1 == 511 and 2**29 - 1 > 500e6
assert min(map(sorted, best_grouping(purposes, risks)[0]), key=len) == [
    "radio/tv",
    "retraining",
    "used car",
]
assert len(rows) == 333 and sorted(gains, key=gains.get)[-2] == "bill_length_mm"
assert best_question(rows, labels) == {"feature": "flipper_length_mm", "threshold": 206.5}
assert np.median(coded_gains) < best_gain / 2

assert 100_000 * np.log2(100_000) < 2e6
assert (plain.tree_[0].split.threshold, weighted.tree_[0].split.threshold) == (206.5, 212.5)
assert (y == "Chinstrap").sum() == 68 and lengths[y == "Chinstrap"].max() < 212.5
assert weighted.tree_[1].weight == 863 and round(680 / 863, 2) == 0.79
assert np.isclose(cut_gains[2], best_gain)
lucky, honest = ([grouped_gain(rival, on) for on in (risks, shuffled)] for rival in rivals.values())
assert lucky[0] > honest[0] > 20 * honest[1] and lucky[1] > 0.9 * lucky[0]
assert round(len(postcodes) / len(set(postcodes))) == 3 and wary.tree_[0].split.feature == 1
assert (
    best_question(loans.assign(postcode=postcodes).to_dict("records"), risks)["feature"]
    == "checking_status"
)

# Problems for paper
hours, results = [1, 2, 3, 4, 5, 6], list("FFPFPP")
assert [round(price, 2) for _, price in sweep(hours, results)] == [2.4, 1.5, 2.67, 1.5, 2.4]
assert best_threshold(hours, results) == (2.5, 1.5) and gini(results) == 0.5
uses = {"bike": [1, 3], "car": [4, 2], "tv": [0, 5]}
assert [round(grouping_cost(uses, {name}), 2) for name in uses] == [6.59, 4.44, 5]
for (a, b), worked in {(1, 3): 1.5, (4, 7): 5.09, (4, 2): 2.67, (1, 8): 1.78, (5, 5): 5}.items():
    assert round(cost([[0] * a + [1] * b]), 2) == round(2 * a * b / (a + b), 2) == worked
assert midpoints([1, 100]) == [50.5] and 10 ** midpoints([0, 2])[0] == 10
