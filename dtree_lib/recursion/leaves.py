"""A new leaf: what its rows add up to, and whether to look for a question."""

from dtree_lib.compiled import inner_loop
from dtree_lib.splitting import Criterion
from dtree_lib.splitting.counting import (
    can_subtract,
    count,
    is_worth_keeping,
    release_histogram,
    subtract,
    take_histogram,
)
from dtree_lib.splitting.runs import add_up
from dtree_lib.splitting.search import NEARLY, search_at
from dtree_lib.splitting.tallies import SIZE, SUMS, WEIGHT
from dtree_lib.splitting.workspace import NODES, Workspace, take_up

GO_ON, NO_ROWS, PURE, TOO_DEEP, TOO_SMALL, NO_SPLIT, TOO_LITTLE_GAIN, NO_LEAVES_LEFT = range(8)


@inner_loop
def add_leaf(criterion: Criterion, work: Workspace, parent: int, start: int, end: int) -> int:
    """Add a node for the rows at these positions, and return its number."""
    node = work.used[NODES]
    work.used[NODES] += 1
    record, above = work.nodes[node], work.nodes[parent]
    record["start"], record["end"], record["parent"] = start, end, parent
    record["depth"], record["centre"] = above["depth"] + (node > 0), above["centre"]
    record["spent"] = above["spent"]
    summarise(criterion, work, node)
    count_rows(work, node)
    return node


@inner_loop
def summarise(criterion: Criterion, work: Workspace, node: int) -> None:
    """Work out the node's tally and cost."""
    record, tally, rows = work.nodes[node], work.tallies[node], work.rows
    line, centre = rows.line[record["start"] : record["end"]], float(record["centre"])
    take_up(work, record["start"], record["end"])
    # Squares keep their digits only if the centre is near the targets. We try the parent's; then
    # the first target, from which equal targets give exactly their value; then the mean.
    for attempt in range(3):
        add_up(criterion, work, line, centre, tally)
        record["cost"], record["centre"] = criterion.cost(tally), centre
        if work.n_classes or attempt == 2 or record["cost"] >= tally[SUMS + 1] / 64:
            break
        centre = centre + tally[SUMS] / tally[WEIGHT] if attempt else rows.targets[line[0]]


@inner_loop
def count_rows(work: Workspace, node: int) -> None:
    """Count the rows of each class at the node that was last summarised, whatever they weigh."""
    record, counts, rows = work.nodes[node], work.counts[node], work.rows
    line, parts = rows.line[record["start"] : record["end"]], work.rules.divide_rows
    for k in range(len(counts)):
        counts[k] = 0.0 if rows.is_weighted else work.tallies[node][SUMS + k]
    if len(counts) == 1 and not parts:
        counts[0] = len(line)
    elif len(counts) == 2 and rows.is_weighted and not parts:  # the same as below, but quicker
        ones = 0.0
        for row in line:
            ones += rows.targets[row]
        counts[0], counts[1] = len(line) - ones, ones
    elif rows.is_weighted:
        for row in line:
            counts[int(rows.targets[row]) if work.n_classes else 0] += (
                rows.parts[row] if parts else 1
            )


@inner_loop
def reason_to_stop(work: Workspace, node: int) -> int:
    """Why the node must stay a leaf, whatever could be asked; or GO_ON."""
    record = work.nodes[node]
    if record["start"] == record["end"]:
        return NO_ROWS
    if not record["cost"] > 0:
        return PURE
    if record["depth"] >= work.rules.max_depth:
        return TOO_DEEP
    return TOO_SMALL if work.tallies[node][SIZE] < NEARLY * work.rules.min_split else GO_ON


@inner_loop
def keep_histogram(criterion: Criterion, work: Workspace, node: int) -> None:
    """Count a large node into a histogram of its own, which a child may inherit."""
    if not work.nodes[node]["histogram"] and is_worth_keeping(work, node):
        take_histogram(work, node)
        count(criterion, work, search_at(work, node), work.scratch.features)


@inner_loop
def hand_down_histogram(criterion: Criterion, work: Workspace, node: int) -> None:
    """Count only the smaller of two new children. The larger has whatever is left."""
    question = work.routes.questions[node]
    small, large = question["first_child"] + 0, question["first_child"] + 1
    if work.tallies[small][SIZE] > work.tallies[large][SIZE]:
        small, large = large, small
    is_pair = question["n_children"] == 2 and reason_to_stop(work, large) == GO_ON
    if is_pair and can_subtract(work, node, small, large):
        take_histogram(work, small)
        count(criterion, work, search_at(work, small), work.scratch.features)
        subtract(work, node, small, large)
    release_histogram(work, node)
