"""Making a workspace, and making it larger."""

from typing import Any

import numpy as np

from dtree_lib.splitting.questions import QUESTION, Routes
from dtree_lib.splitting.ranks import FEW
from dtree_lib.splitting.sparse import NOT_SPARSE, as_sparse
from dtree_lib.splitting.table import Table
from dtree_lib.splitting.tallies import SUMS
from dtree_lib.splitting.workspace import (
    CANDIDATE,
    FIRST_RUN,
    NODE,
    GrowthRules,
    Rows,
    Scratch,
    Workspace,
)

MAX_HISTOGRAMS = 24
MAX_NODES, PER_ROW = 500_000, 20  # and so many more nodes for each row


def new_workspace(table: Table, n_classes: int, rules: GrowthRules, recorder: Any) -> Workspace:
    """Room for a small tree. `enlarged` makes more as it is needed."""
    n_features, n_rows = table.codes.shape
    width, n_bins = SUMS + (n_classes or 2), int(table.first_bin[-1])
    n_nodes = 2 + int(2 * min(n_rows, 2 ** min(rules.max_depth, 11), rules.max_leaves))
    # Keeping every line in order costs more than sorting afresh, if nodes draw few of the features.
    presorts = not rules.divide_rows and 8 * (rules.n_tried or n_features) > n_features
    n_divided = n_rows if rules.divide_rows else 0
    rows = Rows(
        targets=np.empty(0),
        weights=np.empty(n_divided),
        sizes=np.empty(n_divided),
        branches=np.empty(n_rows, np.int16),
        is_weighted=False,
        line=np.empty(n_rows, np.uint32),
        presorted=np.empty((len(table.order) * presorts, n_rows), np.uint32),
        given_weights=np.empty(0),
        parts=np.empty(n_divided),
        held=np.empty((n_divided, 2)),
    )
    n_runs = max(min(n_rows, int(table.n_values.max()) * 2), FEW) + 2
    n_histograms = min(MAX_HISTOGRAMS, table.small.size // (1 + n_bins * width // 2))
    n_histograms *= not (rules.n_tried or rules.divide_rows or rules.weight_is_size)
    bins = aligned((FIRST_RUN + n_runs + (1 + n_histograms) * n_bins) * width)
    scratch = new_scratch(table, n_runs, n_classes)
    # The first pairs send each category down its own branch, for any question that does so.
    lookups = np.arange(2 * len(scratch.sides), dtype=np.int32).repeat(2).reshape(-1, 2)
    return Workspace(
        table=table,
        rules=rules,
        rows=rows,
        n_classes=n_classes,
        routes=Routes(np.zeros(n_nodes, QUESTION), np.zeros(8, QUESTION), lookups),
        nodes=np.zeros(n_nodes, NODE),
        tallies=np.empty((n_nodes, width)),
        counts=np.empty((n_nodes, n_classes or 1)),
        frontier=np.empty(n_nodes, np.int64),
        used=np.zeros(10, np.int64),
        needed=np.zeros(4, np.int64),
        bins=bins.reshape(-1, width),
        bin_cells=bins,
        first_histogram=FIRST_RUN + n_runs,
        free=np.empty(n_histograms, np.int64),
        sparse=NOT_SPARSE if rules.divide_rows or rules.weight_is_size else as_sparse(table),
        scratch=scratch,
        recorder=recorder,
    )


def aligned(n_cells: int) -> np.ndarray:
    """Zeros that start on a line of the processor's cache, so that no small bin spans two."""
    cells = np.zeros(n_cells + 8)
    first = -cells.ctypes.data % 64 // 8
    return cells[first : first + n_cells]


def enlarged(work: Workspace) -> Workspace:
    """The same workspace, with as much room as it says that it needs."""
    n_nodes, n_pairs, n_surrogates, n_places = work.needed.tolist()
    refuse_explosion(work, n_nodes, n_places)
    questions, surrogates, lookups = work.routes
    if n_nodes > len(questions):  # double, but not past what a two-way tree of whole rows can need
        most = 2 * len(work.rows.targets) + 1
        n_nodes = min(2 * n_nodes, most if n_nodes <= most else 2 * n_nodes)
    rows = work.rows._replace(line=longer(work.rows.line, n_places))
    if work.rules.divide_rows:
        rows = rows._replace(held=longer(rows.held, n_places))
    return work._replace(
        rows=rows,
        routes=Routes(
            longer(questions, n_nodes, 1),
            longer(surrogates, n_surrogates),
            longer(lookups, n_pairs),
        ),
        nodes=longer(work.nodes, n_nodes, 1),
        tallies=longer(work.tallies, n_nodes, 1),
        counts=longer(work.counts, n_nodes, 1),
        frontier=longer(work.frontier, n_nodes, 1),
    )


def refuse_explosion(work: Workspace, n_nodes: int, n_places: int) -> None:
    """Divided rows, and C4.5's empty leaves, can make a tree outgrow its table many times over."""
    most_nodes = MAX_NODES + PER_ROW * len(work.rows.targets)
    if n_nodes <= most_nodes and n_places <= PER_ROW * most_nodes:
        return
    if (n_branches := work.nodes["n_branches"].max()) > PER_ROW:
        raise ValueError(
            f"This tree would fill the memory: a question has {n_branches:,} branches, one for "
            "each category. Drop any column that is an identifier, or group the rare categories."
        )
    raise ValueError(
        "This tree would fill the memory: rows with missing values go down every branch, at very "
        "many levels. Fill in the missing values, or set max_depth or min_samples_leaf."
    )


def longer(array: np.ndarray, length: int, factor: int = 2) -> np.ndarray:
    """The array, or if it is shorter than this, a copy with zeros to spare."""
    return array if len(array) >= length else resized(array, factor * length)


def resized(array: np.ndarray, length: int) -> np.ndarray:
    """A copy, filled out with zeros. NumPy copies bytes much faster than it does records."""
    copy = np.zeros((length, *array.shape[1:]), array.dtype)
    copy[: len(array)].view(np.uint8)[:] = array.view(np.uint8)
    return copy


def new_scratch(table: Table, n_runs: int, n_classes: int) -> Scratch:
    """Enough room for any node of this table."""
    n_features, n_rows = table.codes.shape
    n_categories = most_categories(table) + 2
    return Scratch(
        features=np.arange(n_features, dtype=np.int64),
        columns=np.empty(n_features, np.uint32),
        starts=np.empty(n_features, np.uint32),
        bins=np.empty(n_runs, np.uint32),
        codes=np.empty(n_runs, np.int32),
        sorted_rows=np.empty(max(n_rows, n_categories), np.uint32),
        spare_rows=np.empty(n_rows, np.uint32),
        keys=np.empty(max(n_rows, n_categories), np.uint32),
        digits=np.empty(max(2**11, n_classes), np.uint32),
        moves=np.empty(max(2**12, 8 * n_categories), np.uint32),
        sides=np.empty(n_categories, np.int64),
        by_code=np.empty((2, max(n_categories, n_classes))),
        by_branch=np.empty(n_categories + 2),
        ends=np.empty(n_categories + 4, np.int64),
        candidates=np.empty(n_features, CANDIDATE),
    )


def most_categories(table: Table) -> int:
    """The most values that any categorical feature has."""
    return int((table.n_values * table.is_categorical).max())
