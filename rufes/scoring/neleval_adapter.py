"""neleval's eight measures on one document. No other module imports neleval."""

import collections.abc
import contextlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unittest import mock

from scipy.optimize import linear_sum_assignment

from rufes.formats.tab import Row

# neleval 3.1.1 imports a name that left `collections` in Python 3.10.
with mock.patch.object(collections, "Sequence", collections.abc.Sequence, create=True):
    from neleval import configs, coref_metrics

MEASURES = (
    "strong_mention_match",
    "strong_typed_mention_match",
    "mention_ceaf",
    "typed_mention_ceaf",
    "entity_ceaf",
    "b_cubed",
    "muc",
    "pairwise",
)
_MEASURES = [configs.get_measure(name) for name in MEASURES]


def _best_total(similarities: Any) -> float:
    dense = similarities.toarray()
    return float(dense[linear_sum_assignment(dense, maximize=True)].sum())


# CEAF needs only the value of the best pairing. neleval's own solver is slow and needs `numpy.int`, which is
# gone. Its timer would take over the caller's SIGALRM, and turn a slow CEAF into a score of 0.
coref_metrics._disjoint_max_assignment = _best_total
coref_metrics.timeout = contextlib.nullcontext


class _Annotation(NamedTuple):
    """The attributes that these measures read."""

    span: tuple[int, int]
    type: str
    eid: str


@lru_cache(maxsize=1 << 14)
def type_label(types: str) -> str:
    """What NIST gives neleval as a mention's type: the top-level types that are written out."""
    return ";".join(sorted(name for name in types.split(";") if "." not in name))


def count(system: Sequence[Row], gold: Sequence[Row]) -> list[float]:
    """For each measure: the numerator and denominator of precision, then those of recall."""
    sides = [
        [_Annotation((r.start, r.end), type_label(r.types), r.entity) for r in sorted(rows, key=_reading_order)]
        for rows in (system, gold)
    ]
    counts: list[float] = []
    clusters: dict[tuple[str, ...], list[Any]] = {}
    for measure in _MEASURES:
        if measure.is_clustering and tuple(measure.key) not in clusters:
            clusters[tuple(measure.key)] = [measure.build_clusters(side) for side in sides]
        given = clusters[tuple(measure.key)] if measure.is_clustering else sides
        precise, spurious, recalled, missed = measure.contingency(*given)
        counts += [precise, precise + spurious, recalled, recalled + missed]
    return counts


def _reading_order(row: Row) -> tuple[int, int]:
    return row.start, -row.end
