"""A glance at a file's top lines, which is enough where it holds just plain numbers and words."""

import re
from collections.abc import Collection, Hashable, Iterable
from itertools import islice, zip_longest
from typing import NamedTuple

from dtree_lib.datasets.spelling.missing import AMONG_NUMBERS, MARKERS
from dtree_lib.datasets.spelling.numbers import PLAIN_NUMBER
from dtree_lib.datasets.spelling.words import find_booleans
from dtree_lib.datasets.text_tables.columns import Column
from dtree_lib.datasets.text_tables.layout import Layout

_DECIMALS = re.compile(r"[.,．，]\d")


class Glance(NamedTuple):
    """What the top lines show. It is a guess, to be checked against the whole columns."""

    numbers: dict[Hashable, frozenset[str]]  # each column of them, and its marks for missing values
    booleans: set[Hashable]  # which pandas must leave as text
    markers: frozenset[str]  # such as "NA", seen among numbers

    def settles(self, column: Column) -> bool:
        """Did this column come as text rightly, and is all that bears on its meaning known?"""
        is_numeric = column.name in self.numbers or _are_plain(column.values)
        return not is_numeric and not _needs_more(column.values, self.markers)


def glance(layout: Layout) -> Glance | None:
    """None if the top lines already show that a glance will not do."""
    if layout.separator == ";":  # 1.234 may be thousands there
        return None
    numbers, booleans, words, markers = {}, set(), set(), frozenset[str]()
    for name, cells in zip(layout.names, zip_longest(*layout.first_rows, fillvalue="")):
        if not _are_plain(islice(filter(None, cells), 10)):
            words.update(distinct := set(cells) - {""})
            if find_booleans(list(distinct)) is not None:
                booleans.add(name)
        elif not AMONG_NUMBERS.issuperset(filter(None, cells)):
            gaps = AMONG_NUMBERS.intersection(cells)
            numbers[name] = gaps | {"NA"}  # not every mark, since pandas takes time over each
            markers |= gaps & MARKERS
    return None if _needs_more(words, markers) else Glance(numbers, booleans, markers)


def _are_plain(texts: Iterable[str]) -> bool:
    return all(text in AMONG_NUMBERS or PLAIN_NUMBER.fullmatch(text) for text in texts)


def _needs_more(texts: Collection[str], markers: frozenset[str]) -> bool:
    """What "1,234" or another marker means may be settled by numbers further down."""
    return not (MARKERS - markers).isdisjoint(texts) or bool(_DECIMALS.search(" ".join(texts)))
