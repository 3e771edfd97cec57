"""Chapter 9's figures: C4.5's shortlist and threshold penalty, and two ways to prune."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dtree_lib.drawing import Picture, charts, draw_tree, palette
from dtree_lib.drawing.charts.canvas import SMALL
from dtree_lib.drawing.folding import twins
from dtree_lib.drawing.palette import BLUE, INK, LINE, ORANGE, PAPER


def shortlist(scores: Mapping[str, tuple[float, float]]) -> Figure:
    """Each feature's (gain, ratio), naming the top gain and each side's top ratio."""
    names, (gains, ratios) = np.array(list(scores)), np.transpose(list(scores.values()))
    limits = {"xlim": (0, 1.15 * gains.max()), "ylim": (0, 1.25 * ratios.max())}
    figure, ax = charts.blank(xlabel="information gain (bits)", ylabel="gain ratio")
    ax.set(**limits)
    listed = gains >= gains.mean()
    for side, style, colour, label in (
        (~listed, "s", LINE, "not shortlisted"),
        (listed, "o", BLUE, "shortlisted"),
    ):
        ax.plot(gains[side], ratios[side], style, color=colour, mec=PAPER, ms=9, label=label)
    named = np.argmax(ratios * listed), np.argmax(ratios * ~listed), np.argmax(gains)
    for i, offset in zip(named, [(28, 20), (-4, 26), (26, -40)]):
        pointer = {"arrowstyle": "-", "color": LINE, "shrinkB": 5, "relpos": (0.85, 0.5)}
        words = ax.annotate(
            charts.plain(names[i]),
            (gains[i], ratios[i]),
            offset,
            ha="right",
            size=SMALL,
            color=INK,
            textcoords="offset points",
            arrowprops=pointer,
        )
        words.set_bbox({"fc": PAPER, "ec": "none", "pad": 1})
    ax.axvline(gains.mean(), color=INK, ls="--", lw=1.2, label="average gain", zorder=1)
    ax.locator_params(axis="x", nbins=5)
    charts.legend(ax)
    return figure


def lucky_gains(gains: Sequence[float], penalty: float) -> Figure:
    """A dot for each useless column's best gain, and the penalty that it has to beat."""
    figure, ax = charts.blank(
        size=(5.5, 2.7), xlabel="gain of the best threshold (bits)", xlim=(-0.003, 0.11)
    )
    across, up = np.array(gains), np.linspace(0, 1, len(gains))
    for side, style, colour, label in (
        (across > penalty, "D", ORANGE, "gets through"),
        (across <= penalty, "o", palette.tint(BLUE, 0.6), "stopped"),
    ):
        ax.plot(across[side], up[side], style, color=colour, mec=PAPER, ms=6.5, label=label)
    ax.axvline(penalty, color=INK, lw=1.6, label="penalty")
    ax.set_yticks([])
    charts.legend(ax)
    return figure


def ringed_leaves(model: Any, smaller: Any) -> Picture:
    """A model's tree, with a ring round each node at which a more heavily pruned copy ends."""
    ends = [i for i, twin in twins(model.tree_, smaller.tree_).items() if twin.is_leaf]
    return draw_tree(model, highlight=ends, show_missing=False)
