"""C4.5's rule: a row with no answer goes down every branch, with a part of its weight."""

import numpy as np

from dtree_lib.compiled import inner_loop
from dtree_lib.node import EVERY_BRANCH
from dtree_lib.splitting.partition import (
    answer_for_the_rest,
    heaviest,
    note_answers,
    regroup,
    weigh_answers,
)
from dtree_lib.splitting.workspace import PLACES, Workspace, take_up


@inner_loop
def divide_fractionally(work: Workspace, node: int, start: int, end: int) -> int:
    """Give each branch its own rows, and a share of the unanswered ones that matches its weight.

    For the limits on a node's size, a divided row counts once, in the heaviest branch. Where
    weight is size, as in C4.5, it counts as a fraction in each.
    """
    work.routes.questions[node]["missing"] = EVERY_BRANCH
    take_up(work, start, end)
    n_unanswered, n_branches = (
        note_answers(work, node, start, end),
        int(work.nodes[node]["n_branches"]),
    )
    if not work.rules.divide_rows:  # no value in the whole table is missing
        if n_unanswered:
            raise ValueError("Dividing rows needs GrowthRules(divide_rows=True).")
        regroup(work, node, start, end, n_branches)
        return 0
    weights, total = weigh_answers(work, node, start, end)
    answer_for_the_rest(work, start, end, n_branches)
    regroup(work, node, start, end, n_branches + 1)
    ends, rows, largest = work.scratch.ends, work.scratch.spare_rows, heaviest(weights)
    for i in range(end - start):
        rows[i] = work.rows.line[start + i]
    put(work, rows[: end - start], start, 1.0, 1.0)
    at = work.used[PLACES] if n_unanswered else start
    unanswered = rows[end - start - n_unanswered : end - start]
    for branch in range(n_branches if n_unanswered else 0):
        own, share = rows[ends[branch] - start : ends[branch + 1] - start], weights[branch] / total
        ends[branch], at = at, put(work, own, at, 1.0, 1.0)
        if share > 0:
            size = share if work.rules.weight_is_size else 1.0 * (branch == largest)
            at = put(work, unanswered, at, share, size)
    if n_unanswered:
        ends[n_branches] = work.used[PLACES] = at
    return n_unanswered


@inner_loop
def put(work: Workspace, rows: np.ndarray, at: int, share: float, size: float) -> int:
    """Write these rows from a position on, with their parts and sizes scaled. Where do they end?"""
    for i in range(len(rows)):
        row, held = rows[i], work.rows.held[at + i]
        work.rows.line[at + i] = row
        held[0], held[1] = work.rows.parts[row] * share, work.rows.sizes[row] * size
    return at + len(rows)
