"""Histograms: a bin for each value of each few-valued feature, filled in one pass over the rows."""

import numpy as np

from dtree_lib.compiled import inner_loop
from dtree_lib.compiled.primitives import prefetch
from dtree_lib.splitting.criteria import Criterion
from dtree_lib.splitting.ranks import FEW
from dtree_lib.splitting.tallies import SIZE
from dtree_lib.splitting.workspace import FREE, SPARE, Search, Workspace, look_up

AHEAD = 8  # the rows are scattered in memory, so we order each a little in advance


@inner_loop
def is_counted(work: Workspace, search: Search, feature: int) -> bool:
    """Is counting quicker than sorting here? Not if most of the bins would stay empty."""
    n_values, n_rows = work.table.n_values[feature], search.end - search.start
    few_enough = search.histogram > 0 or n_values * len(work.bins[0]) <= 24 * n_rows
    return n_values <= FEW and few_enough


@inner_loop
def bit_of(feature: int) -> int:
    """The feature's bit in a node's `spent`. Only the first 63 have one."""
    return 1 << feature if feature < 63 else 0


@inner_loop
def first_bin(work: Workspace, histogram: int, column: int) -> int:
    """Where a column's bins start, in one of the histograms."""
    starts = work.table.first_bin
    return work.first_histogram + histogram * starts[len(starts) - 1] + starts[column]


@inner_loop
def clear(work: Workspace, first: int, n_bins: int) -> None:
    """Empty so many bins."""
    width = len(work.bins[0])
    cells = work.bin_cells[first * width : (first + n_bins) * width]
    for k in range(len(cells)):
        cells[k] = 0.0


@inner_loop
def count(criterion: Criterion, work: Workspace, search: Search, features: np.ndarray) -> None:
    """Fill the node's histogram, for those of these features that are counted."""
    columns, starts, n_columns = work.scratch.columns, work.scratch.starts, 0
    bins, small = work.bins, work.table.small
    for feature in features:
        if is_counted(work, search, feature) and not search.spent & bit_of(feature):
            columns[n_columns] = work.table.place[feature]
            first = starts[n_columns] = first_bin(work, search.histogram, work.table.place[feature])
            clear(work, first, work.table.n_values[feature] + 1)
            n_columns += 1
    line = work.rows.line[search.start : search.end]
    n_cells = n_columns * (len(work.sparse.first) - 1)  # in these columns, if the table is sparse
    if len(line) > 16 and len(work.sparse.unusual) < n_cells:
        count_unusual(criterion, work, search, n_columns)
        return
    for i in range(len(line) if n_columns else 0):
        prefetch(small[line[min(i + AHEAD, len(line) - 1)]], 0)
        target, weight, size = look_up(work.rows, line, i, search.centre)
        codes = small[line[i]]
        for j in range(n_columns):
            criterion.put(bins[starts[j] + codes[columns[j]]], target, weight, size)


@inner_loop
def count_unusual(criterion: Criterion, work: Workspace, search: Search, n_columns: int) -> None:
    """Count only the unusual cells. Each column's usual value has the rest of the node's rows."""
    sparse, starts = work.sparse, work.table.first_bin
    bins = work.bins[first_bin(work, search.histogram, 0) :]
    line = work.rows.line[search.start : search.end]
    for i in range(len(line)):  # this fills other columns' bins too, but nothing reads those
        target, weight, size = look_up(work.rows, line, i, search.centre)
        for unusual in sparse.unusual[sparse.first[line[i]] : sparse.first[line[i] + 1]]:
            criterion.put(bins[unusual], target, weight, size)
    whole, room = work.tallies[search.node], work.bins[SPARE]
    for column in work.scratch.columns[:n_columns]:
        rest = criterion.combine(whole, whole, 0.0, room)
        for other in range(starts[column], starts[column + 1]):
            rest = criterion.combine(rest, bins[other], -1.0, room)
        usual = bins[sparse.usual[column]]
        criterion.store(criterion.combine(rest, rest, 0.0, usual), usual)


@inner_loop
def is_nearly_constant(work: Workspace, search: Search, feature: int) -> bool:
    """Does a kept histogram show too few unusual rows to fill the branch that lacks the usual?"""
    table = work.table
    if not (len(work.sparse.usual) and search.histogram and table.n_values[feature] <= FEW):
        return False
    usual = first_bin(work, search.histogram, 0) + work.sparse.usual[table.place[feature]]
    return work.tallies[search.node][SIZE] - work.bins[usual][SIZE] < search.min_leaf


@inner_loop
def is_worth_keeping(work: Workspace, node: int) -> bool:
    """Has the node so many rows that subtracting histograms is quicker than counting?"""
    n_rows, starts = work.nodes[node]["end"] - work.nodes[node]["start"], work.table.first_bin
    n_cells = starts[len(starts) - 1] * len(work.bins[0])
    return work.used[FREE] > 0 and n_rows * (len(starts) - 1) > n_cells // 2 + 64


@inner_loop
def take_histogram(work: Workspace, node: int) -> None:
    """Give the node a histogram of its own."""
    work.used[FREE] -= 1
    work.nodes[node]["histogram"] = work.free[work.used[FREE]]
    work.nodes[node]["counted_cost"] = work.nodes[node]["cost"]


@inner_loop
def release_histogram(work: Workspace, node: int) -> None:
    """Let another node use this one's histogram, if it holds one."""
    if work.nodes[node]["histogram"]:
        work.free[work.used[FREE]] = work.nodes[node]["histogram"]
        work.used[FREE] += 1
        work.nodes[node]["histogram"] = 0


@inner_loop
def can_subtract(work: Workspace, parent: int, small: int, large: int) -> bool:
    """Would the parent's histogram, less the smaller child's, be a good one for the larger?

    A child that costs far less than its ancestor would be swamped by that ancestor's rounding.
    """
    above, nodes = work.nodes[parent], work.nodes
    alike = nodes[small]["centre"] == above["centre"] and nodes[large]["centre"] == above["centre"]
    precise = nodes[large]["cost"] > 1e-3 * above["counted_cost"]
    return above["histogram"] > 0 and alike and precise and is_worth_keeping(work, large)


@inner_loop
def subtract(work: Workspace, parent: int, small: int, large: int) -> None:
    """Hand the parent's histogram to the larger child, less what the smaller has counted."""
    above, width = work.nodes[parent], len(work.bins[0])
    ours, theirs = int(above["histogram"]), int(work.nodes[small]["histogram"])
    cells = work.bin_cells[first_bin(work, ours, 0) * width : first_bin(work, ours + 1, 0) * width]
    counted = work.bin_cells[first_bin(work, theirs, 0) * width :]
    for k in range(len(cells)):
        cells[k] -= counted[k]
    work.nodes[large]["histogram"], above["histogram"] = ours, 0
    work.nodes[large]["counted_cost"] = above["counted_cost"]
