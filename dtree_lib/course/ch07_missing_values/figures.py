"""Chapter 7's figures: a table's missing values, the ten birds, and one row's way down a tree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, Rectangle, Wedge

from dtree_lib import wording
from dtree_lib.course.ch04_splitting.answers import best_threshold
from dtree_lib.course.ch04_splitting.figures import CUT
from dtree_lib.drawing import charts, draw_tree, palette
from dtree_lib.drawing.charts.canvas import SMALL
from dtree_lib.drawing.picture import Picture

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]  # in the order of their colours
WORDS: dict[str, Any] = {"ha": "center", "va": "center", "size": SMALL, "color": palette.INK}


def missing_cells(X: pd.DataFrame, xlabel: str, ylabel: str) -> Figure:
    """A table on its side, with its missing values dark and the rest of their rows tinted."""
    missing = X.isna().to_numpy()
    kinds = missing.astype(int) + missing.any(axis=1, keepdims=True)
    colours = {
        "complete row": palette.tint(palette.BLUE, 0.15),
        "incomplete row": palette.tint(palette.ORANGE, 0.5),
        "missing value": palette.INK,
    }
    figure, ax = charts.blank(size=(7, 3), xlabel=xlabel, ylabel=ylabel)
    shades, edges = ListedColormap(list(colours.values())), (0, len(X), X.shape[1] + 0.5, 0.5)
    ax.imshow(kinds.T, shades, vmin=0, vmax=2, extent=edges, aspect="auto", interpolation="none")
    ax.set_yticks([1, X.shape[1]])
    ax.grid(False)
    charts.legend(ax, [Patch(color=colour, label=name) for name, colour in colours.items()])
    return figure


def token(ax: Axes, centre: tuple[float, float], kind: str, ringed: bool, part: float = 1) -> None:
    """A bird, or a part of one, as a disc with its initial."""
    colour = palette.tint(palette.colour(SPECIES.index(kind)), 0.55)
    ax.add_patch(Wedge(centre, 0.42, 90, 90 + 360 * part, fc=colour))
    ax.text(*centre, kind[0], **WORDS)
    if ringed:
        ax.add_patch(Circle(centre, 0.44, fc="none", ec=palette.INK, ls="--", lw=1.4))


def trays(kinds: Sequence[str], to_left: Sequence[float]) -> Figure:
    """The ten birds on each side of their question. The last two go left in these parts."""
    figure, ax = charts.blank(size=(5.5, 1.3), ylim=(-0.75, 1.5))
    figure.subplots_adjust(left=0.03, bottom=0.03)
    ax.set_axis_off()
    start, left = 0.0, np.array([1] * 5 + [0] * 3 + list(to_left))
    for condition, parts in {"flipper ≤ 205": left, "flipper > 205": 1 - left}.items():
        here = np.flatnonzero(parts).tolist()
        ax.add_patch(Rectangle((start, -0.65), len(here) + 0.2, 1.3, fc="none", ec=palette.LINE))
        ax.text(start + len(here) / 2 + 0.1, 1.05, condition, **WORDS)
        for place, bird in enumerate(here):
            is_ringed = bird >= len(kinds) - len(to_left)
            token(ax, (start + place + 0.6, 0), kinds[bird], is_ringed, parts[bird])
        start += len(here) + 0.7
    ax.set(xlim=((start - 0.5) / 2 - 6.6, (start - 0.5) / 2 + 6.6), aspect="equal")
    return figure


def two_runs(values: Sequence[float | None], kinds: list[str]) -> Figure:
    """The birds in order, with the missing values as the largest and then as the smallest."""
    known = [value for value in values if value is not None]
    figure, ax = charts.blank(size=(5.5, 2.9), xlim=(-1, 11.8), ylim=(-4.6, 1.9))
    figure.subplots_adjust(left=0.03, bottom=0.03)
    ax.set_axis_off()
    ax.set_aspect("equal")
    for height, word, pretended in (0, "large", max(known) + 1), (-3.4, "small", min(known) - 1):
        filled = [pretended if value is None else value for value in values]
        for place, bird in enumerate(np.argsort(filled).tolist()):
            token(ax, (1.2 * place, height), kinds[bird], values[bird] is None)
            ax.text(1.2 * place, height - 0.85, f"{filled[bird]:g}", **WORDS)
        threshold, cost = best_threshold(filled, kinds) or (np.nan, np.nan)
        gap = 1.2 * sum(value <= threshold for value in filled) - 0.6
        ax.plot([gap, gap], [height - 1.1, height + 0.6], **CUT)
        title = f"Missing as {word}: the best cut is {threshold:g}, and costs {cost:.3g}"
        ax.text(5.4, height + 1.15, title, **WORDS)
    return figure


def journey(model: Any, row: pd.DataFrame) -> Picture:
    """A classifier's tree with the way that a one-row table takes, headed by the answer."""
    share = wording.percent(model.predict_proba(row).max())
    title = f"{model.missing}: {model.predict(row)[0]} ({share})"
    return draw_tree(model, path=model.explain(row).path, title=title)
