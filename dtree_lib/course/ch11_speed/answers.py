"""Chapter 11's pieces of the learner's library."""

from collections import Counter

from dtree_lib.course.ch03_gini.answers import cheapest, gini
from dtree_lib.course.ch04_splitting.answers import best_threshold, midpoints
from dtree_lib.course.ch08_regression.answers import variance
from dtree_lib.course.shapes import Cut, Impurity, Label


def running_gini(labels: list[Label]) -> list[float]:
    """The Gini cost of the first label, of the first two, and so on, in one pass."""
    counts: Counter[Label] = Counter()
    squares, costs = 0, []
    for n, label in enumerate(labels, start=1):
        squares += 2 * counts[label] + 1  # what it takes to turn c² into (c + 1)²
        counts[label] += 1
        costs.append(n - squares / n)
    return costs


def running_variance(numbers: list[float]) -> list[float]:
    """The squared error of the first number, of the first two, and so on, in one pass."""
    centre, error, costs = 0.0, 0.0, []
    for n, number in enumerate(numbers, start=1):
        gap = number - centre
        centre += gap / n
        error += gap**2 * (n - 1) / n
        costs.append(error)
    return costs


def fast_threshold(
    values: list[float], labels: list[Label], impurity: Impurity = gini
) -> Cut | None:
    """What `best_threshold` finds, by a sweep if the impurity is Gini or variance."""
    if impurity not in (gini, variance):
        return best_threshold(values, labels, impurity)
    running = running_gini if impurity is gini else running_variance
    order = sorted(range(len(values)), key=lambda i: values[i])
    values, labels = [values[i] for i in order], [labels[i] for i in order]
    left, right = running(labels), running(labels[::-1])[::-1]
    costs = [left[i - 1] + right[i] for i in range(1, len(values)) if values[i - 1] != values[i]]
    return cheapest(list(zip(midpoints(values), costs)))
