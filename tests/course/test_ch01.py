"""Answers that chapter 1's exercises must pass, and answers that they must fail."""

import heapq
from collections import Counter
from math import log, log2

import numpy as np
from scipy import stats

from tests.course.verdicts import failing, passing


def by_heap(counts):
    heap, asked = sorted(counts), 0
    for _ in counts[1:]:
        joined = heapq.heappop(heap) + heapq.heappop(heap)
        heapq.heappush(heap, joined)
        asked += joined
    return asked / sum(counts)


def one_class_at_a_time(counts):
    depths = [*range(1, len(counts)), len(counts) - 1]
    return np.average(depths, weights=sorted(counts, reverse=True))


def by_rows(labels):
    return sum(-log(labels.count(label) / len(labels), 2) / len(labels) for label in labels)


RIGHT = [
    ("shares", lambda counts: [count / sum(counts) for count in counts]),
    ("entropy_of_counts", lambda counts: stats.entropy(counts, base=2)),
    ("entropy", by_rows),
    ("fewest_questions", by_heap),
]
WRONG = [
    ("shares", lambda counts: counts[counts > 0] / counts.sum()),
    ("shares", lambda counts: np.sort(counts)[::-1] / counts.sum()),
    ("entropy_of_counts", lambda counts: log2(np.count_nonzero(counts))),
    ("entropy_of_counts", lambda counts: min(1, stats.entropy(counts, base=2))),
    ("entropy", lambda labels: by_rows([str(label) for label in labels])),
    ("entropy", lambda labels: by_rows([label for label in labels if label])),
    ("entropy", lambda labels: log2(len(Counter(labels)) or 1)),
    ("fewest_questions", one_class_at_a_time),
    ("entropy", lambda labels: by_rows([repr(label) for label in labels])),
]


test_a_right_answer_passes = passing(RIGHT)
test_a_wrong_answer_fails = failing(WRONG)
