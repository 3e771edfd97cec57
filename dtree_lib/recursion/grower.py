"""The Python around the grower's loop: it checks the inputs, makes room, and packs the tree."""

from typing import Any

import numpy as np

from dtree_lib.compiled import Loop, compiled
from dtree_lib.recursion.growing import Divide, FindSplit, grow
from dtree_lib.recursion.packed import PackedTree
from dtree_lib.splitting import Criterion, GrowthRules, Table, best_split, for_classes
from dtree_lib.splitting import workspace as w
from dtree_lib.splitting.allocation import enlarged, new_workspace, resized
from dtree_lib.splitting.partition import partition
from dtree_lib.splitting.questions import Routes
from dtree_lib.splitting.tallies import SUMS, WEIGHT


class Grower:
    """Grows trees on one table, one after another, in the same workspace."""

    def __init__(
        self,
        table: Table,
        n_classes: int,
        criterion: Criterion,
        rules: GrowthRules,
        find_split: FindSplit = best_split,
        divide: Divide = partition,
        recorder: Any = None,
    ) -> None:
        """`n_classes` is 0 in regression. For `recorder`, see `compiled.primitives.note`."""
        rules = rules._replace(divide_rows=rules.divide_rows and np.isnan(table.X.line).any())
        rules = GrowthRules._make(type(usual)(rule) for usual, rule in zip(GrowthRules(), rules))
        check_parts(n_classes, criterion, rules)
        self.criterion, self.loop = criterion, compiled(grow, criterion, find_split, divide)
        self.work = new_workspace(table, int(n_classes), rules, recorder)

    def grow(self, targets: Any, weights: Any = None, seed: int = 0) -> PackedTree:
        """A tree for these targets. Rows of weight 0 are left out; `seed` draws the features."""
        self.plant(targets, weights, seed)
        self.run(self.loop, n_cells=self.work.table.codes.size)
        tree = self.packed()
        if self.work.recorder:
            self.work.recorder.grown(tree)
        return tree

    def plant(self, targets: Any, weights: Any, seed: int) -> None:
        """Clear the workspace, and put every row in the root."""
        n_rows, work = self.gather_rows(targets, weights), self.work
        work.nodes[: work.used[w.NODES]].view(np.uint8)[:] = 0
        work.routes.questions[: work.used[w.NODES]].view(np.uint8)[:] = 0
        n_features = len(work.scratch.features)
        work.scratch.features[:], work.free[:] = (
            np.arange(n_features),
            1 + np.arange(len(work.free)),
        )
        work.used[:] = 0
        work.used[w.PLACES], work.used[w.PAIRS] = n_rows, len(work.scratch.sides)
        work.used[w.LEAVES], work.used[w.FREE] = 1, len(work.free)
        work.used[w.WATCHED] = bool(work.recorder)
        work.used[w.SEED] = 1 + seed * 2654435761 % (2**31 - 2)
        work.nodes["centre"][0] = 0 if work.n_classes else work.rows.targets[work.rows.line[0]]

    def gather_rows(self, targets: Any, weights: Any) -> int:
        """Put the rows that have any weight, whole, at the root's positions. How many are they?"""
        rows, n_rows = planted_rows(self.work, *checked(self.work, targets, weights))
        self.work = self.work._replace(rows=rows)
        return n_rows

    def run(self, loop: Loop, *arguments: Any, n_cells: int) -> None:
        """Call a loop until it has finished, making more room whenever it pauses."""
        while True:
            self.work.used[w.EFFORT] = 0
            if self.work.recorder:
                finished = loop.interpreted(self.work, *arguments)
            else:
                finished = loop(self.work, *arguments, n_cells=n_cells)
            if finished:
                return
            self.work, n_cells = enlarged(self.work), 0

    def packed(self) -> PackedTree:
        """The tree as it stands."""
        work = self.work
        n_nodes, n_pairs, n_surrogates = work.used[:3].tolist()
        nodes, tallies, counts = work.nodes[:n_nodes], work.tallies[:n_nodes], work.counts[:n_nodes]
        weights = divisors = tallies[:, WEIGHT].copy()
        if not weights.all():  # a leaf that no training row reached predicts what its parent does
            tallies = np.where(weights[:, None] > 0, tallies, tallies[nodes["parent"]])
            divisors = np.where(tallies[:, WEIGHT] > 0, tallies[:, WEIGHT], 1)
        if work.n_classes:
            values = tallies[:, SUMS:] / divisors[:, None]
        else:
            values = (nodes["centre"] + tallies[:, SUMS] / divisors)[:, None]
        lengths = n_nodes, n_surrogates, n_pairs
        routes = Routes(*(resized(array[:n], n) for array, n in zip(work.routes, lengths)))
        impurities, counts = nodes["cost"] / divisors, counts.copy()
        return PackedTree.trusted(routes, values, weights, impurities, counts, work.n_classes > 0)


def check_parts(n_classes: int, criterion: Criterion, rules: GrowthRules) -> None:
    """Refuse what would make a compiled loop leave its arrays, or split a node for ever."""
    kinds = [for_classes(criterion.cost, k).add for k in (2, 3)]
    fits = criterion.add is kinds[n_classes != 2] if n_classes else criterion.add not in kinds
    if n_classes < 0 or not fits:
        raise ValueError(f"This criterion is not one for {n_classes} classes (0 means numbers).")
    if not (rules.min_leaf >= 1 and rules.n_tried >= 0 and rules.max_depth >= 0 < rules.max_leaves):
        raise ValueError("min_leaf must be 1 or more, and no limit may be negative.")


def checked(work: w.Workspace, targets: Any, weights: Any) -> tuple[np.ndarray, np.ndarray]:
    """The targets and weights as floats. Compiled loops would not check them."""
    n_rows, n_classes = work.table.codes.shape[1], work.n_classes
    targets, weights = np.asarray(targets), np.ones(n_rows) if weights is None else weights
    is_whole = targets.dtype.kind in "biu"
    targets, weights = (np.require(column, float, ["C", "A", "W"]) for column in (targets, weights))
    if not targets.shape == weights.shape == (n_rows,):
        raise ValueError(f"Give one target and one weight for each of the {n_rows} rows.")
    low, high = targets.min(), targets.max()
    if n_classes and not (0 <= low <= high < n_classes and (is_whole or not (targets % 1).any())):
        raise ValueError(f"Each target must be a class code from 0 to {n_classes - 1}.")
    if not -1e150 < low <= high < 1e150:
        raise ValueError("Each target must be a number whose square fits a float.")
    return targets, weights


def planted_rows(work: w.Workspace, targets: np.ndarray, weights: np.ndarray) -> tuple[w.Rows, int]:
    """The workspace's rows, set up for a root; and how many of them have any weight."""
    rows, rules, low, high = work.rows, work.rules, weights.min(), weights.max()
    if not (low >= 0 and 0 < high < 1e150):
        raise ValueError("Weights must be finite and not negative, and some must be positive.")
    present = None if low > 0 else weights > 0
    line = np.arange(len(targets), dtype=np.uint32) if present is None else present.nonzero()[0]
    rows.line[: len(line)] = line
    for ours, order in zip(rows.presorted, work.table.order):
        ours[: len(line)] = order if present is None else order.compress(present.take(order))
    rows = rows._replace(targets=targets, is_weighted=rules.divide_rows or not low == high == 1)
    if not rules.divide_rows:
        sizes = weights if rules.weight_is_size else rows.sizes
        return rows._replace(weights=weights, sizes=sizes), len(line)
    rows.held[: len(line), 0] = 1
    rows.held[: len(line), 1] = weights[line] if rules.weight_is_size else 1
    return rows._replace(given_weights=weights), len(line)
