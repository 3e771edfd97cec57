"""What C4.5 adds to error-based pruning: collapsing first, and subtree raising.

Raising sends rows down new paths, so it works in the grower's workspace, where the rows still are.
Most of a deep subtree gets the very rows that it had, and keeps its estimate without a visit.
"""

from typing import NamedTuple

import numpy as np

from dtree_lib.compiled import compiled, inner_loop
from dtree_lib.compiled.primitives import note
from dtree_lib.missing_values.fractional import divide_fractionally
from dtree_lib.node import TOLERANCE
from dtree_lib.pruning.error_based import MARGIN, confidence_of, feared_errors
from dtree_lib.pruning.subtrees import leaf_errors, sum_below
from dtree_lib.recursion import Grower, PackedTree
from dtree_lib.recursion.frontier import MAX_EFFORT, has_room, places_needed
from dtree_lib.recursion.leaves import count_rows, summarise
from dtree_lib.splitting import Criterion
from dtree_lib.splitting.runs import add_up
from dtree_lib.splitting.tallies import SUMS, WEIGHT, Tally
from dtree_lib.splitting.workspace import EFFORT, NODES, PLACES, SPARE, WAITING, Workspace, take_up

NO_ROOM = -1.0
ROUNDING = 1e-12  # fingerprints that differ by a smaller share are of the same rows
FREE_STEPS = 250_000_000  # that pruning may take; a step sends one row through one question
STEPS_PER_CELL = 20  # and so many more for each cell of each node that was grown
TOO_MANY_STEPS = (
    "Subtree raising would take far longer than growing did: this tree is very deep, and its "
    "divided rows must be shared out afresh at every level. Pass subtree_raising=False, fill in "
    "the missing values, or drop any column that only numbers the rows."
)


class Pruning(NamedTuple):
    """What the pruner knows. `work.frontier` is its stack: `node`, or `~node` once divided."""

    confidence: float
    z: float
    raising: bool
    estimates: np.ndarray  # each node's errors: as a leaf, and then as whatever it has become
    fingerprints: np.ndarray  # of the rows behind each estimate; NaN if it is out of date
    marks: np.ndarray  # a random number for each row
    steps_left: np.ndarray  # just one number
    tops: np.ndarray  # the first position that its children leave free
    pouring: np.ndarray  # another stack: node, start, end, first free position


def collapse(grower: Grower, tree: PackedTree) -> None:
    """Make a leaf of each subtree that does not lower the training errors."""
    as_leaf = leaf_errors(tree)
    as_subtree = sum_below(tree, as_leaf)
    useless = as_leaf - as_subtree <= 0.001
    grower.work.routes.questions["n_children"][: len(tree)][useless] = 0
    if grower.work.recorder:
        grower.work.recorder.prunings("collapse", tree, as_leaf, as_subtree, useless)


def prune_and_raise(grower: Grower, confidence: float, raising: bool) -> None:
    """From the bottom up, keep each subtree, or put a leaf or its heaviest child in its place."""
    work, n_nodes, n_rows = grower.work, len(grower.work.nodes), int(grower.work.nodes["end"][0])
    grower.work = work._replace(rows=work.rows._replace(presorted=work.rows.presorted[:0]))
    work.frontier[0], work.used[WAITING] = 0, 1
    grown = work.nodes[: work.used[NODES]]
    n_cells = int((grown["end"] - grown["start"]).sum()) * len(work.scratch.features)
    pruning = Pruning(
        *confidence_of(confidence),
        raising=bool(raising),
        estimates=np.empty(n_nodes),
        fingerprints=np.full(n_nodes, np.nan),
        marks=np.random.default_rng(0).uniform(1, 2, len(work.rows.targets)),
        steps_left=np.array([FREE_STEPS + STEPS_PER_CELL * n_cells]),
        tops=np.empty(n_nodes, np.int64),
        pouring=np.empty((n_nodes, 4), np.int64),
    )
    grower.run(compiled(prune, grower.criterion), pruning, n_cells=2 * n_rows)


@inner_loop
def prune(criterion: Criterion, work: Workspace, pruning: Pruning) -> bool:
    """Carry on until the root is settled, or it is time to pause."""
    while work.used[WAITING] > 0 and work.used[EFFORT] < MAX_EFFORT:
        top = work.frontier[work.used[WAITING] - 1]
        done = (
            go_down(criterion, work, pruning, top)
            if top >= 0
            else settle(criterion, work, pruning, ~top)
        )
        if not done:
            break
    return bool(work.used[WAITING] == 0)


@inner_loop
def estimate(pruning: Pruning, tally: Tally) -> float:
    """The errors to fear from a leaf of these rows."""
    most = 0.0
    for k in range(SUMS, len(tally)):
        most = max(most, tally[k])
    return feared_errors(tally[WEIGHT], tally[WEIGHT] - most, pruning.confidence, pruning.z)


@inner_loop
def fingerprint(work: Workspace, pruning: Pruning, start: int, end: int) -> float:
    """The rows' marks, each times its part, added up. Other rows or parts give another sum."""
    rows, total = work.rows, 0.0
    for i in range(start, end):
        total += pruning.marks[rows.line[i]] * (rows.held[i][0] if work.rules.divide_rows else 1.0)
    return total


@inner_loop
def had_rows(pruning: Pruning, node: int, rows_fingerprint: float) -> bool:
    """Was this node's subtree pruned with these very rows?"""
    return bool(abs(pruning.fingerprints[node] - rows_fingerprint) <= ROUNDING * rows_fingerprint)


@inner_loop
def first_free(work: Workspace, pruning: Pruning, node: int) -> int:
    """The position from which this node may write its children's rows."""
    return pruning.tops[work.nodes[node]["parent"]] if node else work.nodes[0]["end"]


@inner_loop
def divide(work: Workspace, pruning: Pruning, node: int, start: int, end: int, free: int) -> int:
    """Divide rows by a node's question. How many could not answer? -1 if there is no room."""
    work.used[PLACES], work.needed[PLACES] = free, free + places_needed(work, node, start, end)
    work.used[EFFORT] += 4 * (end - start) + 64
    pruning.steps_left[0] -= end - start
    if pruning.steps_left[0] < 0:
        raise ValueError(TOO_MANY_STEPS)
    return divide_fractionally(work, node, start, end) if has_room(work) else -1


@inner_loop
def go_down(criterion: Criterion, work: Workspace, pruning: Pruning, node: int) -> bool:
    """Count a node's rows again, since raising may have sent new ones, and hand them on."""
    record, question, ends = work.nodes[node], work.routes.questions[node], work.scratch.ends
    start, end = int(record["start"]), int(record["end"])
    rows_fingerprint = fingerprint(work, pruning, start, end)
    if had_rows(pruning, node, rows_fingerprint):
        work.used[WAITING] -= 1
        return True
    summarise(criterion, work, node)
    count_rows(work, node)
    pruning.estimates[node] = estimate(pruning, work.tallies[node])
    if question["n_children"] == 0:
        pruning.fingerprints[node] = rows_fingerprint
        work.used[WAITING] -= 1
        return True
    free = first_free(work, pruning, node)
    n_unanswered = divide(work, pruning, node, start, end, free)
    if n_unanswered < 0:
        return False
    question["saw_missing"], pruning.tops[node] = n_unanswered > 0, work.used[PLACES]
    work.frontier[work.used[WAITING] - 1], pruning.fingerprints[node] = ~node, rows_fingerprint
    for branch in range(question["n_children"]):
        child = work.frontier[work.used[WAITING]] = question["first_child"] + branch
        below = work.nodes[child]
        below["start"], below["end"], below["parent"] = ends[branch], ends[branch + 1], node
        work.used[WAITING] += 1
    return True


@inner_loop
def settle(criterion: Criterion, work: Workspace, pruning: Pruning, node: int) -> bool:
    """Choose among a leaf, the subtree, and the heaviest child's subtree given all the rows."""
    questions, as_leaf, as_subtree = work.routes.questions, pruning.estimates[node], 0.0
    heaviest = first = int(questions[node]["first_child"])
    for child in range(first, first + questions[node]["n_children"]):
        as_subtree += pruning.estimates[child]
        if work.tallies[child][WEIGHT] >= work.tallies[heaviest][WEIGHT] * (1 - TOLERANCE):
            heaviest = child  # of equally heavy children, J48 takes the last
    raised = pour(criterion, work, pruning, node, heaviest) if pruning.raising else np.inf
    if raised == NO_ROOM:
        return False
    is_leaf = as_leaf <= min(as_subtree, raised) + MARGIN
    is_raised = not is_leaf and raised <= as_subtree + MARGIN
    note(
        work,
        "estimates",
        node,
        (as_leaf, as_subtree, raised),
        is_leaf,
        heaviest if is_raised else -1,
    )
    if is_raised:  # and then pruned again
        questions[node], work.frontier[work.used[WAITING] - 1] = questions[heaviest], node
        work.nodes[node]["below"] = work.nodes[heaviest]["below"]
        work.nodes[node]["n_branches"] = work.nodes[heaviest]["n_branches"]
        pruning.fingerprints[node] = np.nan
        return True
    work.used[WAITING] -= 1
    if is_leaf:
        questions[node]["n_children"] = 0
    else:
        pruning.estimates[node] = as_subtree
    return True


@inner_loop
def pour(criterion: Criterion, work: Workspace, pruning: Pruning, node: int, child: int) -> float:
    """The errors to fear from a child's subtree, if it were given all of its parent's rows.

    Where no row is divided, the child's own rows go where they did, so only the others are poured.
    Otherwise the others may change every share, so all are, as far as they change anything.
    """
    start, end, free = (
        work.nodes[node]["start"],
        work.nodes[node]["end"],
        first_free(work, pruning, node),
    )
    others_only, total = not work.rules.divide_rows, 0.0
    if others_only:
        work.needed[PLACES] = free + end - start
        if not has_room(work):
            return NO_ROOM
        start, end, total = free, copy_others(work, node, child, free), pruning.estimates[child]
    stack, n_waiting, spare = pruning.pouring, 1, work.bins[SPARE]
    stack[0][0], stack[0][1], stack[0][2], stack[0][3] = child, start, end, free
    while n_waiting:
        n_waiting -= 1
        at, start, end, free = stack[n_waiting]
        question, ends = work.routes.questions[at], work.scratch.ends
        if not others_only and had_rows(pruning, at, fingerprint(work, pruning, start, end)):
            total += pruning.estimates[at]
            continue
        if question["n_children"] == 0:
            take_up(work, start, end)
            add_up(criterion, work, work.rows.line[start:end], 0.0, spare)
            criterion.store(
                criterion.combine(spare, work.tallies[at], 1.0 * others_only, spare), spare
            )
            total += estimate(pruning, spare) - pruning.estimates[at] * others_only
        elif divide(work, pruning, at, start, end, free) < 0:
            return NO_ROOM
        for branch in range(question["n_children"]):
            entry = stack[n_waiting]
            entry[0], entry[3] = question["first_child"] + branch, work.used[PLACES]
            entry[1], entry[2] = ends[branch], ends[branch + 1]
            n_waiting += ends[branch] < ends[branch + 1]
    return total


@inner_loop
def copy_others(work: Workspace, node: int, child: int, at: int) -> int:
    """Write the node's rows that are not this child's from a position on. Where do they end?"""
    line, ours, theirs = work.rows.line, work.nodes[node], work.nodes[child]
    for start, end in (ours["start"], theirs["start"]), (theirs["end"], ours["end"]):
        for i in range(start, end):
            line[at] = line[i]
            at += 1
    return at
