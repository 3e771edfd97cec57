import base64
import gzip
import json

import numpy as np
import pytest
from matplotlib import pyplot

from dtree_lib.datasets import load_penguins
from dtree_lib.drawing import charts, draw_tree
from dtree_lib.interactive import slider, sliders

WORDS = {"label": "Cut", "caption": "Watch the cut.", "alt": "A stump"}


def stump(cut):
    return draw_tree({"feature": "x", "threshold": cut, "left": "low", "right": "high"})


def stops_of(page):
    return json.loads(gzip.decompress(base64.b64decode(page.figure["data-stops"])))


@pytest.fixture
def in_book(monkeypatch, shown):
    monkeypatch.setenv(sliders.BOOK_BUILD, "1")
    return lambda frame, values, **options: shown(slider, frame, values, **WORDS | options)


@pytest.fixture
def live(monkeypatch):
    """A function that makes a live slider, and returns its control, readout and view."""

    def make(frame, values, **options):
        widgets = []
        monkeypatch.delenv(sliders.BOOK_BUILD, raising=False)
        monkeypatch.setattr(sliders, "display", widgets.append)
        slider(frame, values, **WORDS | options)
        ((top, view, _),) = (widget.children for widget in widgets)
        return *top.children, view

    return make


def test_the_book_holds_every_frame_and_shows_the_start(in_book):
    page = in_book(lambda cut: (stump(cut), f"At {cut}"), [11, 22, 33], start=22)
    assert (page.input["value"], page.input["max"]) == ("1", "2")
    assert page.input["aria-valuetext"] == "22"
    assert page.select_one(".slider-text").text == "At 22"
    assert page.select_one(".slider-drawing title").text == "A stump (Cut: 22)"
    assert page.figcaption.text == "Watch the cut."
    for stop, cut in zip(stops_of(page), [11, 22, 33], strict=True):
        assert f"At {cut}" in stop["text"]
        assert f"{cut}</text>" in stop["drawing"]


def test_a_growing_picture_keeps_one_card(in_book):
    assert stump(1).width < stump(123456789).width
    page = in_book(stump, [1, 123456789])
    assert float(page.select_one(".slider-drawing svg")["width"]) == pytest.approx(
        stump(123456789).width, abs=0.1
    )


def test_stops_are_named_without_rounding_noise(in_book):
    page = in_book(stump, np.arange(4) * 0.1, start=0.3)
    assert [stop["name"] for stop in stops_of(page)] == ["0", "0.1", "0.2", "0.3"]
    assert page.input["value"] == "3"


def test_a_dictionary_names_its_values(in_book):
    page = in_book(lambda cut: (stump(cut), str(cut)), {"few": 2, "many": 90}, start="many")
    assert page.input["aria-valuetext"] == "many"
    assert page.select_one(".slider-text").text == "90"


def test_markup_stays_text(in_book):
    odd = '"><i>x</i>'
    page = in_book(lambda _: (stump(1), odd), [odd, "b"], label=odd, caption=odd, alt=odd)
    assert page.i is None
    assert page.input["aria-label"] == page.input["aria-valuetext"] == page.figcaption.text == odd
    assert "<i>" not in stops_of(page)[0]["text"] + stops_of(page)[0]["drawing"]


def test_only_the_frames_own_figures_are_closed(in_book):
    earlier = pyplot.figure()
    before = pyplot.get_fignums()
    in_book(lambda _: (pyplot.figure(), pyplot.figure())[:1], [1, 2])
    assert pyplot.get_fignums() == before
    pyplot.close(earlier)


def test_three_long_sliders_of_penguins_would_take_under_half_a_page(in_book):
    X, y = load_penguins()
    columns = ["flipper_length_mm", "bill_length_mm"]
    page = in_book(lambda cut: charts.scatter(X, y, columns, threshold=cut), range(180, 230, 2))
    assert 3 * len(str(page)) < 750_000


def test_a_live_slider_draws_each_frame_once_when_it_is_wanted(live):
    drawn = []
    control, readout, view = live(lambda cut: drawn.append(cut) or stump(cut), [7, 8, 9], start=8)
    assert drawn == [8]
    for position, name in [(2, "9"), (1, "8"), (2, "9")]:
        control.value = position
        assert readout.value == name
        assert f"A stump (Cut: {name})" in view.value
    assert drawn == [8, 9]


def test_a_live_slider_is_not_upset_by_later_cells(live):
    notebook = {"__name__": "__main__", "stump": stump, "X": "penguins", "y": "species"}
    exec("def words(*, by='by'): return f'{by} {y}'", notebook)
    exec("def frame(cut): return stump(cut), f'{X} {words()} at {cut}'", notebook)
    control, _, view = live(notebook["frame"], [1, 2])
    notebook.update(X="votes", y="party")
    control.value = 1
    assert "penguins by species at 2" in view.value


@pytest.mark.parametrize(
    ("frame", "values", "options", "error", "message"),
    [
        (stump, [1], {}, ValueError, "from 2 to 100"),
        (stump, range(101), {}, ValueError, "from 2 to 100"),
        (stump, [1, 2], {"start": 3}, ValueError, "one of: 1, 2"),
        (stump, [1, 2], {"in_print": 3}, ValueError, "in_print=3 is not a stop"),
        (stump, [1, 2], {"alt": " "}, ValueError, "must each say something"),
        (str, [1, 2], {}, ValueError, "needs a picture"),
        (lambda _: None, [1, 2], {}, TypeError, "got NoneType"),
    ],
)
def test_mistakes_are_explained(live, frame, values, options, error, message):
    with pytest.raises(error, match=message):
        live(frame, values, **options)
