"""A short file is read without a sample, and must give what a sample would."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from dtree_lib.datasets import load_csv
from dtree_lib.datasets.csv_files import source

TOPS = ["12", "1.5", "", "NA", "?", "None", "red", "TRUE", "1,234"]
LATE = ["7", "2.5", "", "NA", "null", "blue", "false", "1,5", "9007199254740993"]


def outcome(path):
    try:
        return pd.concat(load_csv(path, "ok"), axis=1)
    except ValueError as error:
        return pd.DataFrame([str(error)])


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("beside", ["3", "NA", "pet", "1,234"])
def test_no_cell_below_the_top_lines_misleads_a_glance(tmp_path, monkeypatch, top, beside):
    path = tmp_path / "table.tsv"
    for late in LATE:
        first = "pet" if beside == "NA" else beside
        rows = [f"{top}\t{first}\tyes"] * 70 + [f"{late}\t{beside}\tno"] * 3
        path.write_text("\n".join(["a\tb\tok", *rows]))
        quick = outcome(path)
        with monkeypatch.context() as patch:
            patch.setattr(source, "SHORT_COLUMN", 0)
            assert_frame_equal(quick, outcome(path), check_exact=True)


def test_plain_numbers_and_words_are_parsed_once_and_can_be_edited(tmp_path, monkeypatch):
    path, calls, read_csv = tmp_path / "table.csv", [], pd.read_csv
    path.write_text("n,x,pet,ok\n" + "1,NA,cat,True\n2,0.5,NA,False\n3,?,,True\n" * 50)

    def counted(*arguments, **options):
        calls.append(options)
        return read_csv(*arguments, **options)

    monkeypatch.setattr(pd, "read_csv", counted)
    X, y = load_csv(path, "ok")
    assert len(calls) == 2  # the top lines, and the rows
    assert (X.count().tolist(), y.sum()) == ([150, 50, 50], 100)
    X.loc[0, "n"] = 9
    assert X["n"].sum() == 308


def test_na_stays_a_word_in_a_column_that_only_starts_with_numbers(tmp_path):
    cells = ["1"] * 70 + ["red", "green", "NA"] * 30
    (tmp_path / "table.csv").write_text("a,ok\n" + "".join(f"{cell},yes\n" for cell in cells))
    assert load_csv(tmp_path / "table.csv", "ok")[0]["a"].tolist() == cells
