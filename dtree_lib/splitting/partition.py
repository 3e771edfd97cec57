"""Dividing a node's rows among the branches of its question, with every line still in order.

These loops work on positions `start` to `end`, and leave the branches' limits in `scratch.ends`.
"""

import numpy as np

from dtree_lib.compiled import inner_loop
from dtree_lib.compiled.primitives import unsigned
from dtree_lib.node import NO_BRANCH, TOLERANCE
from dtree_lib.splitting.questions import branch_of_category
from dtree_lib.splitting.workspace import Workspace


@inner_loop
def partition(work: Workspace, node: int, start: int, end: int) -> int:
    """Send each row down one branch, and return how many could not answer.

    Unless the question says where those go, they join the heaviest branch.
    """
    n_unanswered = note_answers(work, node, start, end)
    if n_unanswered:
        missing = int(work.routes.questions[node]["missing"])
        if missing == NO_BRANCH:
            missing = heaviest(weigh_answers(work, node, start, end)[0])
        answer_for_the_rest(work, start, end, missing)
    regroup(work, node, start, end, work.nodes[node]["n_branches"])
    return n_unanswered


@inner_loop
def note_answers(work: Workspace, node: int, start: int, end: int) -> int:
    """Note the branch that each row takes. Return how many cannot answer."""
    question, below = work.routes.questions[node], int(work.nodes[node]["below"])
    codes, missing = work.table.codes[question["feature"]], work.table.n_values[question["feature"]]
    line, branches, n_unanswered = work.rows.line[start:end], work.rows.branches, 0
    is_categorical = work.table.is_categorical[question["feature"]]
    # With more rows than categories, it is quicker to look up each category once.
    by_category, is_listed = work.scratch.sides, is_categorical and missing < len(line)
    for category in range(missing if is_listed else 0):
        by_category[category] = branch_of_category(question, work.routes.lookups, category)
    for i in range(len(line)):
        code = codes[line[i]]
        branch = int(code > below)
        if is_listed:
            branch = by_category[code]
        elif is_categorical:
            branch = branch_of_category(question, work.routes.lookups, code)
        branches[line[i]] = branch = NO_BRANCH if code == missing else branch
        n_unanswered += branch == NO_BRANCH
    return n_unanswered


@inner_loop
def weigh_answers(work: Workspace, node: int, start: int, end: int) -> tuple[np.ndarray, float]:
    """The weight that chose each branch, and its total."""
    weights, total = work.scratch.by_branch[: work.nodes[node]["n_branches"]], 0.0
    for branch in range(len(weights)):
        weights[branch] = 0.0
    for row in work.rows.line[start:end]:
        if work.rows.branches[row] != NO_BRANCH:
            weights[work.rows.branches[row]] += work.rows.weights[row]
            total += work.rows.weights[row]
    return weights, total


@inner_loop
def heaviest(weights: np.ndarray) -> int:
    """The position of the largest weight; a tie goes to the first."""
    best = 0
    for branch in range(len(weights)):
        if weights[branch] * (1 - TOLERANCE) > weights[best]:
            best = branch
    return best


@inner_loop
def answer_for_the_rest(work: Workspace, start: int, end: int, branch: int) -> None:
    """Note this branch for each row that has none."""
    branches = work.rows.branches
    for row in work.rows.line[start:end]:
        branches[row] = branch if branches[row] == NO_BRANCH else branches[row]


@inner_loop
def regroup(work: Workspace, node: int, start: int, end: int, n_branches: int) -> None:
    """Bring each branch's rows together, in every line that a later search may read."""
    ends, presorted = work.scratch.ends, work.rows.presorted
    is_last = work.nodes[node]["depth"] + 1 >= work.rules.max_depth
    for i in range(-1, 0 if is_last else len(presorted)):
        rows = work.rows.line[start:end] if i < 0 else presorted[i][start:end]
        if n_branches == 2:
            ends[0], ends[1], ends[2] = start, start + send_back(work, rows), end
        else:
            deal(work, rows, start, n_branches)


@inner_loop
def send_back(work: Workspace, rows: np.ndarray) -> int:
    """Move the rows of branch 1 behind those of branch 0, and return how many stay in front."""
    branches, back, n_back = work.rows.branches, work.scratch.spare_rows, 0
    for i in range(len(rows)):
        # Write to both groups, but count in only one: then there is no `if` to guess wrongly.
        row = rows[i]
        rows[unsigned(i - n_back)] = back[unsigned(n_back)] = row
        n_back += branches[row]
    tail = rows[len(rows) - n_back :]
    for i in range(len(tail)):
        tail[i] = back[i]
    return len(rows) - n_back


@inner_loop
def deal(work: Workspace, rows: np.ndarray, start: int, n_branches: int) -> None:
    """The same for any number of branches: count each one's rows, then put them in place."""
    branches, spare, ends = work.rows.branches, work.scratch.spare_rows, work.scratch.ends
    for branch in range(n_branches + 2):
        ends[branch] = 0 if branch > 1 else start
    for i in range(len(rows)):
        spare[i] = rows[i]
        ends[branches[rows[i]] + 2] += 1
    for branch in range(2, n_branches + 1):
        ends[branch] += ends[branch - 1]
    for row in spare[: len(rows)]:
        rows[ends[branches[row] + 1] - start] = row
        ends[branches[row] + 1] += 1
