"""The numbers that chapter 9 quotes. This runs in its kernel, after its last cell."""

from dtree_lib import export_text
from dtree_lib.course.ch03_gini.answers import cost
from dtree_lib.course.ch09_classics.side_answers import net_gain, worth
from dtree_lib.course.samples import rows_of

leaves = trees.map(lambda model: model.get_n_leaves())
assert len(lenses[0]) == 24 and list(leaves.loc["lenses"]) == [9, 4, 2]
assert sum(node.weight == 1 for node in fitted["ID3"].tree_) == 5
assert sorted(rules_of(id3.tree)) == [
    ((("outlook", "overcast"),), "yes"),
    ((("outlook", "rainy"), ("windy", "False")), "yes"),
    ((("outlook", "rainy"), ("windy", "True")), "no"),
    ((("outlook", "sunny"), ("humidity", "high")), "no"),
    ((("outlook", "sunny"), ("humidity", "normal")), "yes"),
]
by_ratio = ID3Classifier(criterion="gain_ratio", min_gain=0.01).fit(*datasets.load_weather())
assert by_ratio.get_n_leaves() == 5

by_gain, by_ratio = (sorted(scores, key=lambda name: -scores[name][i]) for i in (0, 1))
assert by_gain[:2] == ["contribution-to-dental-plan", "wage-increase-first-year"]
assert by_ratio[0:3:2] == ["wage-increase-first-year", "standby-pay"] and "dental" in by_ratio[4]
assert scores["standby-pay"][0] < np.mean([gain for gain, _ in scores.values() if gain > 0])
assert round(np.mean(useless_gains(120)) / np.mean(useless_gains(2))) == 4
assert np.sum(useless_gains(120) > np.log2(119) / 120) < 10

printed = trees.map(export_text)
assert f"\n{by_ratio[0]} <=" in printed.loc["labor", "C4.5"]
assert "humidity <= 77.5" in printed.loc["weather", "ID3"]
assert "humidity <= 75 " in printed.loc["weather", "C4.5"]
assert C45Classifier(prune=False).fit(*lenses).get_n_leaves() == 4
asked = trees.map(lambda model: [node.split.feature for node in model.tree_ if node.split])
assert asked.loc["labor", "C4.5"] == asked.loc["labor", "CART"]
assert tables["labor"][0].columns[asked.loc["labor", "ID3"][0]] == "pension"
X_labor, y_labor = tables["labor"]
assert list(y_labor[X_labor["pension"].isna()].value_counts()) == [28, 2]
assert "island in {Dream, Torgersen}" in printed.loc["penguins", "CART"]
assert len({features[0] for features in asked.loc["penguins"]}) == 1
assert C45Classifier(prune=False).fit(*tables["votes"]).get_n_leaves() == 19
assert list(leaves.loc["votes"])[1:] == [6, 2] and list(leaves.loc["credit"])[1:] == [98, 12]
assert leaves.loc["credit", "ID3"] > 200
assert sum(node.weight == 0 for node in trees.loc["credit", "C4.5"].tree_) == 17
assert tables["credit"][0].select_dtypes(exclude="number").nunique().max() == 10
assert leaves.loc["weather", "CART"] == 1
assert CARTClassifier(min_samples_split=2).fit(*weather).score(*weather) == 1
assert retuned[1].get_n_leaves() > 7 * retuned[0].get_n_leaves()
means = pd.DataFrame({key: results.mean() for key, results in tested.items()})
assert all(results.min().max() < results.max().min() for results in tested.values())
assert means.idxmax().nunique() > 1 and means["penguins"].idxmax() == "ID3"
assert means["credit"]["ID3"] < 0.7 < means["credit"]["C4.5"] < means["credit"]["CART"] + 0.01

outcomes = [before_and_after(seed) for seed in range(10)]
(long, _), (short, _) = outcomes[0]
assert 0.4 < len(short) / len(long) < 0.55
assert 0.2 < sum(len(c) for c, _ in short) / sum(len(c) for c, _ in long) < 0.3
assert sum(after[1] < before[1] for before, after in outcomes) == 7


def estimate(i, weights):
    """The estimated errors below node i of the unpruned tree, with these rows poured in."""
    split = unpruned.tree_[i].split if i else None
    if split is None:
        bad, good = (weights[y_labor == label].sum() for label in ("bad", "good"))
        return pruning.estimated_errors(bad + good, min(bad, good))
    column = X_labor.iloc[:, split.feature]
    categories = unpruned.schema_.features[split.feature].categories
    if categories:
        ways = [column == category for category in categories]
    else:
        ways = [column <= split.threshold, column > split.threshold]
    shares = [weights[way].sum() / weights[column.notna()].sum() for way in ways]
    parts = [weights * (way + share * column.isna()) for way, share in zip(ways, shares)]
    return sum(map(estimate, unpruned.tree_[i].children, parts))


wage = X_labor["wage-increase-first-year"]
arriving = (wage > 2.5) + wage.isna() * (wage > 2.5).sum() / wage.count()
holidays = unpruned.tree_[2].children[1]
assert [round(estimate(i, arriving), 2) for i in (None, 2, holidays)] == [9.31, 9.27, 9.00]
assert C45Classifier(subtree_raising=False).fit(X_labor, y_labor).get_n_leaves() == 2

assert [[model.get_n_leaves() for model in both_ways(cp)] for cp in (0, 0.01)] == [[7, 4], [6, 4]]
for cp in 0, 0.01, 0.0125, 0.02, 0.04, 0.1, 0.3:
    by_impurity, by_errors = both_ways(cp)
    assert by_errors.get_n_leaves() <= by_impurity.get_n_leaves()
assert round(worth(*map(np.array, [[0, 0, 123], [2, 5, 0], [152, 68, 124]])), 3) == 0.026
assert "[7 rows: 2 Adelie, 5 Chinstrap]" in printed.loc["penguins", "CART"]

X_votes, y_votes = tables["votes"]
with_id = X_votes.assign(id=X_votes.index.map("member {}".format))
roots = [Classic().fit(with_id, y_votes).tree_[0].split.feature for Classic in CLASSICS.values()]
assert [root == 16 for root in roots] == [True, False, True]

# The problems
days = rows_of(wind="nneessww" * 2, fog="nnnnnyyy" * 2)
sailed, ferry = list("yyyynnnn" * 2), pd.DataFrame(days)
found = [gain_and_ratio(list(ferry[name]), sailed) for name in ferry]
assert np.round(found, 3).tolist() == [[1, 0.5], [0.549, 0.575]]
assert round(np.mean(found, axis=0)[0], 3) == 0.774 and round(cost([sailed[:5] * 2]), 9) == 3.2
assert round(entropy(sailed[:5]), 3) == 0.722 and round(entropy(list(ferry["fog"])), 3) == 0.954
three = ID3Classifier(), C45Classifier(prune=False), CARTClassifier(min_samples_split=2)
assert [model.fit(ferry, sailed).get_n_leaves() for model in three] == [4, 4, 2]
assert net_gain(0.3, [1, 2] + [3] * 14) == 0.2375 and round(net_gain(0.3, range(16)), 3) == 0.056
