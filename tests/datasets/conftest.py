import warnings

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from dtree_lib.datasets import load_csv
from dtree_lib.datasets.csv_files import columns, source
from dtree_lib.datasets.text_tables import as_arrays, read_table
from dtree_lib.estimators.tables import learn_table


@pytest.fixture(params=[1, columns.SAMPLE_ROWS], ids=["long", "short"])
def load(request, tmp_path, monkeypatch):
    """Save a text and load it, as if it were longer or shorter than the rows that are sampled.

    Without options, reading the text without pandas must give the same arrays, or the same error.
    """
    monkeypatch.setattr(columns, "SAMPLE_ROWS", request.param)
    if request.param == 1:
        monkeypatch.setattr(source, "SHORT_COLUMN", 0)

    def load(text, target="ok", saved_as="utf-8", **options):
        (tmp_path / "table.csv").write_bytes(text.encode(saved_as))
        compared = not options and saved_as == "utf-8"
        try:
            X, y = load_csv(tmp_path / "table.csv", target, **options)
        except ValueError as error:
            if compared:
                with pytest.raises(ValueError) as plain_error:
                    read_table(text, target)
                assert str(plain_error.value) == str(error)
            raise
        if compared:
            assert_same_arrays(read_table(text, target), X, y)
        return X, y

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield load


def assert_same_arrays(table, X, y):
    matrix, targets, schema = as_arrays(table, regression=y.dtype.kind in "fi")
    expected, features = learn_table(X)
    assert_array_equal(matrix, expected)
    assert (schema.features, schema.target) == (features, y.name)
    assert_array_equal(targets if schema.classes is None else np.take(schema.classes, targets), y)
