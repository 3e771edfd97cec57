"""The numbers that chapter 13 quotes. This runs in its kernel, after its last cell."""

from pathlib import Path

from dtree_lib import load_model


def asked(tree):
    return {tree.schema_.features[n.split.feature].name for n in tree.tree_ if n.split}


assert asked(hers) == {"Offers"} and hers.score(unseen, unseen_left) > 0.98
assert set(hers.predict(unseen.assign(Offers=0))) == {"no"}
assert any(";23/03/2021;" in line for line in lines) and any(";?;" in line for line in lines)
assert {"no", "No"} <= {line.split(";")[-1] for line in lines[3:6]}
pd.testing.assert_frame_equal(X.join(y), practice.members(), check_dtype=False)

assert list(columns.index[columns["id?"] == "yes"]) == ["Member"]
assert list(columns.index[columns["missing"] > 0]) == ["Age"]
assert round((y_train == guess).mean(), 2) == round((y_test == guess).mean(), 2) == 0.92
assert strongest.index[0] == "Offers" and strongest.iloc[0] > 0.9 > 0.5 > strongest.iloc[1]

assert list(X_train.index) == list(seen.index)  # so the slider leaves the test rows alone
assert [rule.prediction for rule in tree_at(1).rules()] == ["no"]
assert [rule.prediction for rule in tree_at(100).rules()] == ["yes"]
assert list(tree_at(4).rules().to_frame().conditions.sort_values()) == list(
    model.rules().to_frame().conditions.sort_values()
)
assert abs(choice.errors[-1] - 8 / (8 + (y_train == "no").sum() / (y_train == "yes").sum())) < 1e-3

assert round(errors[list(choice.n_leaves).index(model.get_n_leaves())], 2) == 0.25
assert abs(errors[-1] - 8 * (y_train == "yes").mean()) < 0.002
assert round(tree_losses.mean(), 2) == 0.27
assert tree_losses.mean() < baseline_losses.mean() / 2 and lead > 5 * standard_error
assert round(mistakes.recall["yes"], 1) == 0.7 and 1 / 3 < mistakes.precision["yes"] < 0.4
assert (predicted == y_test).mean() < 0.9
calls = model.rules().to_frame().query("prediction == 'yes'")
assert sorted(calls.conditions) == [
    "Visits <= 2.5 and Plan = monthly",
    "Visits > 2.5 and Joined > 2024-01-02 12:00 and Distance > 6.05",
]
assert (calls.accuracy < 0.5).all() and asked(model).isdisjoint({"Age", "Spend"})

assert agree.all() and Path("my_tree/tree.png").read_bytes().startswith(b"\x89PNG")
assert (load_model("my_tree/tree.json").predict(X_test[features]) == predicted).all()
assert sorted(path.name for path in Path().glob("my*")) == ["my_tree", "mytree.py"]

spending = spender.rules().to_frame().set_index("conditions").prediction.round()
assert spending.drop("Visits > 7.5 and Age is missing").to_dict() == {
    "Visits <= 7.5": 10,
    "Visits > 7.5 and Age <= 39.5": 25,
    "Visits > 7.5 and Age > 39.5": 45,
}
assert 5 < (spender.predict(new_facts) - new_spend).abs().mean() < 5.5

assert strongest.min() < 0 and "2.5E0" in query and set(always) == {"male"}
sexes = list(zip(mine.predict(rows[cut:]), truths))
assert all(sexes.count((sex, sex)) > 0.7 * truths.count(sex) for sex in ("female", "male"))
