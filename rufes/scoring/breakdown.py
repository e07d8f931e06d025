"""Mention-level precision and recall for each type, and which types are taken for which."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rufes.document import Span
from rufes.formats.tab import Row
from rufes.ontology import leaves
from rufes.scoring.type_metrics import type_set


class TypeScore(NamedTuple):
    type: str
    n_gold: int
    n_system: int
    precision: float
    recall: float
    f1: float


class TypeBreakdown:
    """A mention counts for a type if both sides have its span, and both give it that type or one below."""

    def __init__(self) -> None:
        self._pairs: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()

    def add(self, system: Sequence[Row], gold: Sequence[Row]) -> None:
        found, truth = _types_by_span(system), _types_by_span(gold)
        nothing: frozenset[str] = frozenset()
        self._pairs.update((truth.get(span, nothing), found.get(span, nothing)) for span in truth | found)

    def scores(self) -> list[TypeScore]:
        gold: Counter[str] = Counter()
        system: Counter[str] = Counter()
        right: Counter[str] = Counter()
        for (truth, found), n in self._pairs.items():
            for counter, names in ((gold, truth), (system, found), (right, truth & found)):
                counter.update(dict.fromkeys(names, n))
        return [
            TypeScore(
                name,
                gold[name],
                system[name],
                right[name] / max(system[name], 1),
                right[name] / max(gold[name], 1),
                2 * right[name] / (gold[name] + system[name]),
            )
            for name in sorted(gold | system)
        ]

    def confusions(self, n: int = 15) -> list[tuple[str, str, int]]:
        """The commonest (gold, system, count) among shared spans whose types differ."""
        counts = [
            (";".join(leaves(truth)), ";".join(leaves(found)), count)
            for (truth, found), count in self._pairs.items()
            if truth and found and truth != found
        ]
        return sorted(counts, key=lambda entry: (-entry[2], entry))[:n]


def _types_by_span(rows: Sequence[Row]) -> dict[Span, frozenset[str]]:
    types: dict[Span, frozenset[str]] = {}
    for row in rows:
        span = row.start, row.end
        types[span] = types[span] | type_set(row.types) if span in types else type_set(row.types)
    return types
