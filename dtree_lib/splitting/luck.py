"""Keeping a category with many values from winning by luck.

Given enough categories, some grouping of them fits any labels, because each row helps to set its
own category's mean. So we measure how far the categories' means spread, and work out how much of
that is each row agreeing with itself. Only the rest, less a margin, is evidence.
"""

from math import sqrt

from dtree_lib.compiled import inner_loop
from dtree_lib.splitting.tallies import SUMS, WEIGHT
from dtree_lib.splitting.workspace import WHOLE, Search, Workspace, look_up

MARGIN = 2.0  # standard deviations of the spread that chance gives
TINY = 1e-308  # a smaller weight has no finite reciprocal


@inner_loop
def share_beyond_luck(work: Workspace, search: Search, feature: int, n_bins: int) -> float:
    """The share of the spread between the listed categories that chance does not explain."""
    whole, spread = work.bins[WHOLE], 0.0
    per_weight, so_far = work.scratch.by_code[0], work.scratch.by_code[1]
    per_weight[work.table.n_values[feature]] = 0.0  # missing values count only if they are listed
    for i in range(n_bins):
        tally, code = work.bins[work.scratch.bins[i]], work.scratch.codes[i]
        per_weight[code], so_far[code] = 1 / tally[WEIGHT] if tally[WEIGHT] > TINY else 0.0, 0.0
        for k in range(SUMS, SUMS + max(work.n_classes, 1)):
            excess = tally[k] - tally[WEIGHT] * (whole[k] / whole[WEIGHT])
            spread += excess * (excess / tally[WEIGHT]) if tally[WEIGHT] > 0 else 0.0
    if spread == 0:
        return 0.0
    line, codes = work.rows.line[search.start : search.end], work.table.codes[feature]
    mean, matching = whole[SUMS] / whole[WEIGHT], 0.0
    for k in range(SUMS, SUMS + work.n_classes):
        matching += (whole[k] / whole[WEIGHT]) ** 2
    n_classes, per_spread = work.n_classes, 1 / spread
    own, variance = 0.0, 0.0  # as shares of the spread
    for i in range(len(line)):
        code = codes[line[i]]
        if not per_weight[code] > 0:
            continue
        target, weight, _ = look_up(work.rows, line, i, search.centre)
        distance = (target - mean) ** 2  # squared, from the node's mean or its class shares
        if n_classes:
            distance = 1 - 2 * whole[SUMS + int(target)] / whole[WEIGHT] + matching
        share = weight * per_weight[code] * weight * distance * per_spread
        own += share
        variance += 4 * share * so_far[code]  # from its pairs with the category's earlier rows
        so_far[code] += share
    return 1 - own - MARGIN * sqrt(max(variance, 0.0))
