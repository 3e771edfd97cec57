"""Answers that chapter 11's exercises must pass, and slips in them that they must fail."""

from tests.course.verdicts import slips_failing

SWEEP = """
from dtree_lib.mine import best_threshold, cheapest, gini, running_gini, running_variance, variance

def my_fast_threshold(values, labels, impurity=gini):
    running = {gini: running_gini, variance: running_variance}.get(impurity)
    if running is None:
        return best_threshold(values, labels, impurity)
    pairs = sorted(zip(values, labels), key=lambda pair: pair[0])
    ys = [y for _, y in pairs]
    ahead, behind, n, cuts = running(ys), running(list(reversed(ys))), len(ys), []
    for k in range(1, n):
        low, high = pairs[k - 1][0], pairs[k][0]
        if low < high:
            cuts.append((low + (high - low) / 2, ahead[k - 1] + behind[n - k - 1]))
    return cheapest(cuts)
"""

# Each exercise has a right answer, and then changes (old, new) that make it wrong.
ANSWERS = {
    "running_gini": [
        """
def my_running_gini(labels):
    seen, out = {}, []
    for i, label in enumerate(labels):
        seen[label] = seen.get(label, 0) + 1
        out.append((i + 1) * (1 - sum((c / (i + 1)) ** 2 for c in seen.values())))
    return out
""",
        ("(i + 1) * (1", "(1"),
        ("c / (i + 1)", "c / len(labels)"),
        ("seen.get(label, 0) + 1", "labels[: i + 1].count(label)"),  # right, but it recounts
    ],
    "running_variance": [
        """
import numpy as np

def my_running_variance(numbers):
    if not numbers:
        return []
    y = np.array(numbers) - numbers[0]
    return np.cumsum(y**2) - np.cumsum(y) ** 2 / np.arange(1, len(y) + 1)
""",
        (" - numbers[0]", " * 1.0"),
        ("return []", "return [0]"),
        ("return np.cumsum", "return [n * y[:n].var() for n in range(1, len(y) + 1)]  #"),
    ],
    "fast_threshold": [
        SWEEP,
        ("low < high", "low <= high"),
        ("behind[n - k - 1]", "behind[k]"),
        ("cheapest(cuts)", "min(cuts, key=lambda cut: cut[1], default=None)"),
        ("cheapest(cuts)", "cheapest(cuts[::-1])"),
        ("labels, impurity)\n", "labels)\n"),
        # These are right, but are no sweep.
        ("running is None", "True"),
        ("gini: running_gini, ", ""),
        (", variance: running_variance", ""),
        ("ahead[k - 1]", "running(ys[:k])[-1]"),
    ],
    "histogram": [
        """
def my_histogram(values, labels, edges):
    bins = [sum(value > edge for edge in edges) for value in values]
    pairs = list(zip(bins, labels))
    return [[pairs.count((b, k)) for k in (0, 1)] for b in range(len(edges) + 1)]
""",
        ("value > edge", "value >= edge"),
        ("len(edges) + 1", "max(bins) + 1"),
    ],
    "growth_exponent": [
        """
from math import log

def my_exponent(n1, work1, n2, work2):
    return log(work2 / work1, n2 / n1)
""",
        ("return log", "return abs(log(work2 / work1, n2 / n1))  #"),
        ("n2 / n1", "10"),
    ],
}


test_the_answer_passes_and_each_slip_fails = slips_failing(ANSWERS)
