"""The numbers that chapter 6 quotes. This runs in its kernel, after its last cell."""

from dtree_lib.course.ch06_pruning.answers import (
    cost_complexity_prune,
    cross_validate,
    reduced_error_prune,
)
from dtree_lib.course.ch06_pruning.exercises import STUMP, node, xs
from dtree_lib.course.ch06_pruning.side_answers import weakest_link

assert (len(X_test), len(X_check), len(X_grow)) == (250, 250, 500)
assert loan_errors["training rows"][-1] == 0
assert round(loan_errors["validation rows"][-1], 2) == 0.34
assert min(loan_errors["validation rows"][:6]) < 0.3
assert (y_check == "bad").mean() == (y_test == "bad").mean() == 0.3
assert error(full, X_val, y_val) == 0.25


def errors_of(tree, rows, labels):
    return sum(predict(tree, row) != label for row, label in zip(rows, labels))


outcomes, baselines = [], []  # of both payoffs, for each seed
for seed in range(10):
    rows, labels = load_rows("credit", features=["duration", "age", "checking_status"])
    for row in rows:
        row["low_balance"] = "yes" if row.pop("checking_status") in ("<0", "0<=X<200") else "no"
    for column in rows, labels:
        Random(seed).shuffle(column)
    part = DecisionTree().fit(rows[:500], labels[:500]).tree
    reduced = reduced_error_prune(part, rows[500:750], labels[500:750])
    whole = DecisionTree().fit(rows[:750], labels[:750]).tree
    losses = cross_validate(rows[:750], labels[:750], alphas)
    cheap = cost_complexity_prune(whole, alphas[losses.index(min(losses))])
    baselines.append(labels[750:].count("bad") / 250)
    four = part, reduced, whole, cheap
    outcomes.append([(len(leaves(t)), errors_of(t, rows[750:], labels[750:]) / 250) for t in four])
n_leaves, rates = np.transpose(outcomes)
assert n_leaves[1, 0] < n_leaves[0, 0] / 2 and rates[1, 0] < rates[0, 0]
assert rates[1, 0] >= 0.3 > baselines[0] and round(np.mean(baselines), 2) == 0.3
assert round(n_leaves[2, 0], -1) == 260 and n_leaves[3, 0] < 8
assert (rates[3] < rates[2]).all() and list(rates[2:].mean(axis=1).round(2)) == [0.37, 0.28]
assert (rates[1] < rates[0]).sum() >= 8
assert [end["prediction"] for end in leaves(pruned)] == ["good", "good", "good", "bad"]

assert reduced_error_prune(STUMP, xs(1), ["yes"]) == STUMP == cost_complexity_prune(STUMP, 1)
assert reduced_error_prune(STUMP, xs(1), ["no"]) == cost_complexity_prune(STUMP, 1.5) != STUMP
assert cross_validate(xs(1, 2, 8, 9), ["no", "no", "yes", "yes"], [0, 5], 2) == [0, 0.5]


def costing(cost, *children):
    return node("no", cost, 1.0, *children)


g = costing(14, costing(5), costing(3))
small = costing(40, costing(8, costing(4), costing(3)), costing(20, costing(2), g))
winners = [len(leaves(cost_complexity_prune(small, alpha))) for alpha in (0, 3, 8, 15)]
assert winners == [5, 4, 2, 1]
assert (np.array([17, 18, 24, 28, 40]) + np.outer([3, 8, 15], [5, 4, 3, 2, 1])).tolist() == [
    [32, 30, 33, 34, 43],
    [57, 50, 48, 44, 48],
    [92, 78, 69, 58, 55],
]
assert [weakest_link(cost_complexity_prune(small, alpha)) for alpha in (0, 1, 5)] == [1, 5, 12]
assert path.n_leaves[-2] == 4 and list((200 * path.ccp_alphas[-2:]).round()) == [3, 16]
assert (np.diff(path_errors["training"]) >= 0).all()

assert 0.4 < np.mean(claimed["rows that pruned it"]) < 0.44
assert max(claimed["rows that pruned it"]) < 0.5 and round(np.mean(claimed["fresh rows"]), 2) == 0.5
assert round(np.sqrt(0.25 * 0.75 / 750), 3) == 0.016 and choice.model.get_n_leaves() == 1
assert [round(np.mean(results), 2) for results in tested.values()] == [0.31, 0.28, 0.29]
assert chosen_sizes.count(1) == 2 and max(chosen_sizes) == 6


def counted(*pairs):
    return [["yes"] * yes + ["no"] * no for yes, no in pairs]


from scipy.stats import chi2, chi2_contingency

assert list(chi2.isf([0.05, 0.01, 0.001], 1).round(2)) == [3.84, 6.63, 10.83]
for table, statistic in ([(3, 4), (6, 1)], 2.8), ([(15, 5), (7, 13)], 6.46):
    assert round(chi_square(counted(*table)), 2) == statistic
    assert round(chi2_contingency(table, correction=False).statistic, 2) == statistic
assert [size for size, _ in stopped.values()] == [51, 7, 5, 5]
assert stopped[10.83][1] < stopped[3.84][1]

assert pruning.estimated_errors(2, 0) == 1 and as_leaf < as_subtree
assert round(pruning.estimated_errors(20, 0) / 20, 2) == 0.07
means = {name: np.mean(results) for name, results in compared.items()}
assert min(means, key=means.get) == "cost-complexity" and max(means, key=means.get) == "not pruned"
assert abs(means["reduced-error"] - means["error-based"]) < 0.01
assert min(each["stop on validation"].get_n_leaves() for each in repeats) == 1

# Problems 1 and 2
right = node("no", 2, 0.5, node("yes", 1, 0.0), node("no", 1, 0.0), at=1.5)
tree = node("yes", 3, 0.4, node("yes", 1, 0.0), right)
rows, labels = xs(*[0] * 7, *[1] * 4, *[2] * 6), sum(counted((6, 1), (1, 3), (2, 4)), [])
reduced = reduced_error_prune(tree, rows, labels)
assert [errors_of(t, rows, labels) for t in (tree, reduced, node("yes", 3, 0.4))] == [6, 4, 8]
assert len(leaves(reduced)) == 2
tree = DecisionTree().fit(xs(*[0] * 10, 1, 1, *[0.7] * 8), sum(counted((8, 2), (2, 8)), [])).tree
assert [round(weakest_link(cost_complexity_prune(tree, a)), 9) for a in (0, 3.2)] == [3.2, 3.6]
