"""The arrays in which a tree grows. Compiled loops allocate nothing, so `allocation` makes them."""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from dtree_lib.compiled import inner_loop
from dtree_lib.splitting.questions import Routes
from dtree_lib.splitting.sparse import Sparse
from dtree_lib.splitting.table import Table


class GrowthRules(NamedTuple):
    """What is the same at every node of a tree. By default it grows until no leaf can be split."""

    max_depth: float = inf
    max_leaves: float = inf
    min_split: float = 2.0  # the size that a node needs before it is split
    min_leaf: float = 1.0  # the least size of a branch,
    min_weight: float = 0.0  # and its least share of all the weight
    min_decrease: float = 0.0  # in the whole tree's impurity, for a split to be worth making
    min_gain: float = 0.0  # in the node's own
    min_surrogate_side: float = 1.0  # rows on each side of a numeric surrogate
    n_tried: int = 0  # features that each node draws at random; 0 for all of them, in order
    learn_missing: bool = True  # try missing values in each branch, or leave them out of the score?
    divide_rows: bool = False  # may a part of a row go down each branch?
    weight_is_size: bool = False  # as in C4.5; otherwise the limits count rows
    doubt_categories: bool = False  # take from a many-valued category's gain what luck explains?
    by_ratio: bool = False  # for ID3: judge splits by gain ratio?
    concave: bool = True  # is the impurity known to be? Then hopeless cuts can be skipped


class Rows(NamedTuple):
    """What we know of each training row. A node's rows are positions `start` to `end` of a line."""

    targets: np.ndarray  # class codes, or numbers in regression
    weights: np.ndarray
    sizes: np.ndarray  # empty if each is 1
    branches: np.ndarray  # the branch that each row took last
    is_weighted: bool  # if not, every weight is 1, and we need not look
    line: np.ndarray  # the rows' numbers, with each node's together
    presorted: np.ndarray  # the same for each line of `table.order`; or none, if it would not pay
    # Only where rows are divided. Then `weights`, `sizes` and `parts` are for the node in hand.
    given_weights: np.ndarray
    parts: np.ndarray  # the fraction of each row that is here
    held: np.ndarray  # the part and size at each position of `line`


NODE = np.dtype(
    [
        ("start", np.int64),
        ("end", np.int64),
        ("cost", np.float64),
        ("centre", np.float64),  # what its targets are measured from, in regression
        ("priority", np.float64),  # the highest is split first
        ("counted_cost", np.float64),  # of the ancestor whose histogram its own descends from
        ("spent", np.int64),  # a bit for each of the first features: has it just one value here?
        ("histogram", np.int32),  # which it holds; 0 for none
        ("parent", np.int32),
        ("depth", np.int32),
        ("n_branches", np.int32),  # of its best question
        ("below", np.int32),  # the codes on each side of its best cut
        ("above", np.int32),
    ]
)
CANDIDATE = np.dtype(  # a feature's best split, where the choice must wait for all of them
    [("score", float), ("gain", float), ("below", np.int64), ("above", np.int64)]
)

# Positions in `Workspace.used` and `.needed`.
NODES, PAIRS, SURROGATES, PLACES, WAITING, LEAVES, FREE, SEED, EFFORT, WATCHED = range(10)
# The first bins are rooms to work in. Runs of sorted rows come next, and histograms last.
WHOLE, LEFT, RIGHT, MISSING, SPARE, FIRST_RUN = range(6)


class Scratch(NamedTuple):
    """Room for what is soon forgotten."""

    features: np.ndarray  # shuffled, if nodes draw them
    columns: np.ndarray  # those being counted, and where the bins of each start
    starts: np.ndarray
    bins: np.ndarray  # the bins of one feature's values at one node, in order,
    codes: np.ndarray  # and the code of each
    sorted_rows: np.ndarray
    spare_rows: np.ndarray
    keys: np.ndarray
    digits: np.ndarray
    moves: np.ndarray
    sides: np.ndarray  # the branch of each bin, or of each category
    by_code: np.ndarray
    by_branch: np.ndarray
    ends: np.ndarray  # branch b's rows are at positions ends[b] to ends[b + 1]
    candidates: np.ndarray


class Workspace(NamedTuple):
    """A tree, part grown."""

    table: Table
    rules: GrowthRules
    rows: Rows
    n_classes: int  # 0 in regression
    routes: Routes
    nodes: np.ndarray
    tallies: np.ndarray  # of each node
    counts: np.ndarray  # its rows of each class, whatever their weights
    frontier: np.ndarray  # the leaves that are waiting to be split
    used: np.ndarray
    needed: np.ndarray
    bins: np.ndarray
    bin_cells: np.ndarray  # the same numbers, as one line
    first_histogram: int
    free: np.ndarray  # the histograms that no node holds
    sparse: Sparse  # the cells that must be counted, if most need not be
    scratch: Scratch
    recorder: Any


class Search(NamedTuple):
    """What the search at one node knows, whichever feature it is trying."""

    node: int
    start: int
    end: int
    centre: float
    cost: float
    tolerance: float  # a cost must fall by more than this to count as better
    histogram: int
    spent: int
    min_leaf: float
    min_weight: float


@inner_loop
def look_up(rows: Rows, line: np.ndarray, i: int, centre: float) -> tuple[float, float, float]:
    """The target (measured from the centre), weight and size of the row at position `i`."""
    row = line[i]
    weight = rows.weights[row] if rows.is_weighted else 1.0
    return rows.targets[row] - centre, weight, rows.sizes[row] if len(rows.sizes) else 1.0


@inner_loop
def take_up(work: Workspace, start: int, end: int) -> None:
    """Where rows are divided, give each the weight and size that it has at these positions."""
    rows = work.rows
    for i in range(start, end if work.rules.divide_rows else start):
        row, held = rows.line[i], rows.held[i]
        rows.parts[row], rows.sizes[row] = held[0], held[1]
        rows.weights[row] = rows.given_weights[row] * held[0]
