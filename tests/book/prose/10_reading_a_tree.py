"""The numbers that chapter 10 quotes. This runs in its kernel, after its last cell."""

from dtree_lib.course.ch10_reading_a_tree.side_answers import disagreement

# Rules and paths
card = model.rules().to_frame()
assert sorted(size for *_, size in rules(small.tree)) == sorted(card["rows"]) == [7, 63, 122, 152]
assert card["rows"].iloc[-1] == 7 and np.isclose(card["accuracy"].iloc[-1], 5 / 7)
assert [words.split()[2] for words in rules(small.tree)[0][0]] == ["206.5", "43.35"]
assert rules(small.tree)[0][1] == small.predict([birds[bird]])[0] == "Adelie"
assert species[bird] == "Chinstrap" and birds[bird]["bill_length_mm"] == 43.2
assert X[["flipper_length_mm", "bill_length_mm"]].isna().sum().tolist() == [2, 2]
assert card["rows"].is_monotonic_decreasing

# Importances
asking = [small.tree, *small.tree["children"]]
before = np.array([node["size"] * node["impurity"] for node in asking])
after = np.array([sum(c["size"] * c["impurity"] for c in node["children"]) for node in asking])
assert before.round(1).tolist() == [218.7, 91.9, 13.4]
assert after.round(1).tolist() == [105.3, 20.9, 2.9]
assert (before - after).round(1).tolist() == [113.4, 70.9, 10.5]
assert model.feature_importances_.round(2).tolist() == [0.05, 0.36, 0, 0.58, 0, 0]
mass = X["body_mass_g"].groupby(y).mean()
assert mass["Gentoo"] > 1.3 * mass.drop("Gentoo").max()
assert max(shares, key=shares.get) == "noise" and len({a["noise"] for a in applicants}) == 1000
assert importances(DecisionTree(max_depth=3).fit(applicants, risks).tree).get("noise", 0) < 0.1

# Mistakes and thresholds
assert confusion_matrix(new_bad, lender.predict(new)).tolist() == [[159, 16], [45, 30]]
assert decide(0.5)[2] == "Precision 65%, recall 40%, accuracy 76%. Cost 241."
assert decide(0.15)[2].endswith("accuracy 51%. Cost 143.")
assert total_cost(new_bad, [True] * 250) == 175 < total_cost(new_bad, [False] * 250)
assert min(chance_bad, key=lambda p: total_cost(new_bad, chance_bad > p)) < 0.25
assert abs(tuned.best_threshold_ - 1 / 6) < 0.03
for seed in range(1, 5):  # the threshold from the costs pays, however the rows are divided
    old, fresh, old_y, fresh_y = train_test_split(loans, risk == "bad", random_state=seed)
    p = TreeClassifier(min_samples_leaf=50).fit(old, old_y).predict_proba(fresh)[:, 1]
    assert total_cost(fresh_y, p > 1 / 6) < total_cost(fresh_y, p > 0.5)
gaps = chance_bad[new_bad][:, None] - chance_bad[~new_bad]
assert round(roc_auc_score(new_bad, chance_bad), 2) == 0.76
assert np.isclose(roc_auc_score(new_bad, chance_bad), (gaps > 0).mean() + (gaps == 0).mean() / 2)

# Going deeper
assert "CASE" in export_sql(lender, probability_of=True, threshold=1 / 6)
assert "def predict" in export_python(small) and "CASE" in export_sql(small)
assert table.shape[1] == 21 and max(ranks) <= 10 and np.mean(drops["checking_status"]) > 0.03
assert abs(np.mean(drops["noise"])) < 0.01 and np.ptp(drops["noise"]) > 0.03
full = TreeClassifier().fit(seen, seen_bad)
assert np.unique(full.predict_proba(new)).tolist() == [0, 1]
assert round(1 - full.score(new, new_bad), 1) == 0.3
for seed in range(4):  # large leaves give better probabilities, however the rows are divided
    old, fresh, old_y, fresh_y = train_test_split(loans, risk, test_size=250, random_state=seed)
    sized = [TreeClassifier(min_samples_leaf=n).fit(old, old_y) for n in (1, 5, 60)]
    misses = [((t.predict_proba(fresh)[:, 0] - (fresh_y == "bad")) ** 2).mean() for t in sized]
    assert misses == sorted(misses, reverse=True)
assert scales.get_n_leaves() == 4
many = [grown_on_sample(bills, y[bills.index], seed)[0] for seed in range(1, 13)]
assert {tree.tree_[0].split.feature for tree in many} == {0, 1}
assert 0.3 < disagreement(answers) < 0.37
assert (answers[:, :40] != answers[0, :40]).any(axis=0).mean() > 0.5
assert (abs((answers[:, :40] == "bad").mean(axis=0) - 0.5) >= 0.2).mean() > 0.5
