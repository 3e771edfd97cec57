"""The course's tables, as DataFrames. CREDITS.md, beside this file, has sources and licences."""

from io import StringIO

import pandas as pd

from dtree_lib.datasets.catalogue import bundled_text

Dataset = tuple[pd.DataFrame, pd.Series]

_WATERMELONS = {"2.0": "watermelon_2", "2.0α": "watermelon_2_alpha", "3.0": "watermelon_3"}


def load_weather(numeric: bool = False) -> Dataset:
    """Quinlan's 14 days of weather, and whether to `play`. `windy` is True or False.

    With `numeric=True`, temperature and humidity are numbers instead of words. (They are Weka's
    numbers: some books print other humidities, and so find other thresholds.)
    """
    return _load("weather_numeric" if numeric else "weather")


def load_penguins() -> Dataset:
    """344 penguins measured by Kristen Gorman, and their `species`. 19 cells are missing."""
    return _load("penguins")


def load_votes() -> Dataset:
    """16 votes ("y", "n" or missing) of 435 members of the US Congress, and each one's party."""
    return _load("votes")


def load_contact_lenses() -> Dataset:
    """Cendrowska's lenses for all 24 combinations of four features. These are not real patients."""
    return _load("contact_lenses")


def load_labor() -> Dataset:
    """57 Canadian labour contracts, "good" or "bad", with over a third of the cells missing.

    The bad ones came from interviews with experts, or were invented as near misses.
    """
    return _load("labor")


def load_credit() -> Dataset:
    """Hofmann's 1,000 German loan applicants, each a "good" or a "bad" risk.

    Some category names are reported to be miscoded: draw no conclusions about credit from it.
    """
    return _load("credit")


def load_watermelon(version: str = "2.0", language: str = "en") -> Dataset:
    """Zhou Zhihua's 17 invented watermelons, and whether each is `ripe`, in "en" or "zh".

    Version "2.0" has six categorical features. "2.0α" (or "2.0a") lacks 13 of their cells. "3.0"
    adds two numbers, density and sugar.
    """
    name = _WATERMELONS.get(str(version).replace("a", "α"))
    if name is None:
        raise ValueError(f"version must be one of {list(_WATERMELONS)}, not {version!r}.")
    return _load(name, language)


def load_loan(language: str = "en") -> Dataset:
    """Li Hang's 15 invented loan applications, and whether each is `approved`, in "en" or "zh"."""
    return _load("loan", language)


def load_iris() -> Dataset:
    """Four measurements, in centimetres, of 150 irises, and their `species`."""
    from sklearn import datasets  # slow to import, so only when needed

    iris = datasets.load_iris()
    X = pd.DataFrame(
        iris.data, columns=["sepal_length", "sepal_width", "petal_length", "petal_width"]
    )
    return X, pd.Series(iris.target_names[iris.target], name="species")


def load_diabetes() -> Dataset:
    """Ten unscaled measurements of 442 patients, and their disease's `progression` a year later.

    `s1` to `s6` are blood serum measurements, and `bp` is the average blood pressure.
    """
    from sklearn import datasets

    X, y = datasets.load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    return X, y.rename("progression")


def _load(name: str, language: str = "en") -> Dataset:
    """A bundled file: its target comes last, and only an empty cell is missing."""
    text = StringIO(bundled_text(name, language))
    table = pd.read_csv(text, keep_default_na=False, na_values=[""])
    return table, table.pop(table.columns[-1])
