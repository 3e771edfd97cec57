"""Each question's branches, laid out by category, so that a new row need not search for its own."""

from typing import NamedTuple

import numpy as np

from dtree_lib.compiled import inner_loop
from dtree_lib.compiled.primitives import unsigned
from dtree_lib.node import NO_BRANCH
from dtree_lib.splitting.questions import Routes


class Shortcuts(NamedTuple):
    """Routes on which category c takes `branches[starts[node] + c]`. Only speed rests on that."""

    routes: Routes
    starts: np.ndarray  # last, the length of `branches`
    branches: np.ndarray  # NO_BRANCH where it must search; empty only if no node has categories


def shortcuts_for(routes: Routes) -> Shortcuts:
    """Lay out the listed categories, in at most 128 bytes a question more than their pairs take."""
    questions, _, lookups = routes
    if not len(lookups):
        return Shortcuts(routes, np.zeros(0, np.int64), np.zeros(0, np.int8))
    asking = np.flatnonzero((questions["low"] < questions["high"]) & (questions["n_children"] > 0))
    low, high = questions["low"][asking], questions["high"][asking]
    n_pairs, starts = high - low, np.zeros(len(questions) + 1, np.int64)
    starts[asking + 1] = (lookups[high - 1, 0] + 1).clip(1, 128 + 8 * n_pairs)
    starts, nodes = starts.cumsum(), asking.repeat(n_pairs)
    categories, taken = lookups[np.arange(len(nodes)) + (high - n_pairs.cumsum()).repeat(n_pairs)].T
    places, branches = starts[nodes] + categories, np.full(starts[-1], NO_BRANCH, np.int8)
    fits = (categories >= 0) & (places < starts[nodes + 1]) & (taken < 128)
    branches[places[fits]] = taken[fits]
    return Shortcuts(routes, starts, branches)


@inner_loop
def shortcut(starts: np.ndarray, branches: np.ndarray, node: int, category: float) -> int:
    """The branch that a category takes, or NO_BRANCH if it has no shortcut."""
    start, end = starts[unsigned(node)], starts[unsigned(node + 1)]
    if 0 <= category < end - start and category == int(category):
        return branches[unsigned(start + int(category))]
    return NO_BRANCH
