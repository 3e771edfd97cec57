"""Chapter 4. Splitting: find the best question for a node's rows, and divide them by it.

Read the modules in this order: `table`, `tallies`, `criteria`, `workspace`, `search`, `bins`,
`cuts`, `thresholds`, `categories`, `luck`, `questions`, `partition`. Chapter 11 explains the ideas
in the rest, which fill the bins quickly: `ranks`, `counting`, `sorting`, `runs` and `skipping`.
"""

from dtree_lib.splitting.criteria import Criterion, entropy_cost, for_classes, gini_cost
from dtree_lib.splitting.search import best_split
from dtree_lib.splitting.table import Table, prepare
from dtree_lib.splitting.workspace import GrowthRules

__all__ = [
    "Criterion",
    "GrowthRules",
    "Table",
    "best_split",
    "entropy_cost",
    "for_classes",
    "gini_cost",
    "prepare",
]
