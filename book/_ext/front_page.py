"""The two parts of the front page that Markdown cannot write: its figure, and its Binder link."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from dtree_lib import TreeClassifier, draw_tree, wording
from dtree_lib.datasets import load_penguins
from dtree_lib.drawing import charts
from dtree_lib.interactive.sliders import Slider
from dtree_lib.pruning import cut

NAMES = {"flipper_length_mm": "flipper (mm)", "bill_length_mm": "bill (mm)"}
QUESTIONS = range(6)


def penguin_tree(n_questions: int) -> tuple[Any, ...]:
    """A tree of the best few questions, its regions, and how many penguins it gets right."""
    X, y = load_penguins()
    X = X[list(NAMES)].rename(columns=NAMES).dropna()
    y = y[X.index]
    model = TreeClassifier(criterion="entropy", max_leaf_nodes=max(2, n_questions + 1)).fit(X, y)
    if n_questions == 0:
        model = model.with_tree(cut(model.tree_, [0]))
    return (
        f"It names {(model.predict(X) == y).sum()} of {len(y)} penguins correctly.",
        draw_tree(model, show_missing=False),
        charts.regions(model, X, y, size=(3.7, 4.15)),
    )


class GrowingTree(SphinxDirective):
    """A slider that grows the penguin tree."""

    def run(self) -> list[nodes.Node]:
        figure = Slider(
            penguin_tree,
            values=list(QUESTIONS),
            names=[wording.count(n, "question", "questions") for n in QUESTIONS],
            start=4,
            in_print=4,
            label="Grow the tree",
            caption="Each question cuts one rectangle in two. Nobody chose these questions: "
            "the program that you will write finds them in the data.",
            alt="A decision tree for three species of penguin, and the regions that it makes "
            "on a chart of flipper length against bill length",
        )
        return [nodes.raw("", figure.html(), format="html")]


class Binder(SphinxDirective):
    """Its content, with BINDER_URL filled in; or nothing, if the book has no address."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        options = self.config.html_theme_options
        if not options.get("launch_buttons", {}).get("binderhub_url"):
            return []
        url = (
            f"{options['launch_buttons']['binderhub_url']}/v2/gh/"
            f"{options['repository_url'].removeprefix('https://github.com/')}/"
            f"{options['repository_branch']}?urlpath=lab/tree/book/chapters/00_first_tree.ipynb"
        )
        return self.parse_text_to_nodes("\n".join(self.content).replace("BINDER_URL", url))


def setup(app: Sphinx) -> None:
    app.add_directive("growing-tree", GrowingTree)
    app.add_directive("binder", Binder)
