"""NIST's six type metrics on one document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from munkres import Munkres
from scipy.optimize import linear_sum_assignment

from rufes.formats.tab import Row
from rufes.ontology import lineage

TYPE_METRICS = tuple(f"{unit}TypesMetricV{version}" for unit in ("Mention", "Cluster") for version in (1, 2, 3))
MOST_MUNKRES_ENTITIES = 300
"""Past this many entities in a document, ties are broken by scipy: an equally good pairing, but not NIST's."""

Triple = tuple[float, float, float]
Key = TypeVar("Key", bound=Hashable)
_UNRELATED = np.sqrt([2, 3, 5, 7]) / 10
"""Weights with which no two different totals of V1, V2, V3 and pair count give one sum, in practice."""


@lru_cache(maxsize=1 << 14)
def type_set(types: str) -> frozenset[str]:
    return frozenset(above for name in types.split(";") for above in lineage(name))


def count(system: Sequence[Row], gold: Sequence[Row]) -> list[float]:
    """For each metric: the sum of its rows' scores, and the number of rows."""
    if not gold:
        return [0.0] * 2 * len(TYPE_METRICS)
    gold_spans, system_spans = (_group(rows, lambda row: (row.start, row.end)) for rows in (gold, system))
    shared = [span for span in gold_spans if span in system_spans]
    mentions = [_score(system_spans[span], gold_spans[span]) for span in shared]

    gold_entities, system_entities = (_group(rows, lambda row: row.entity) for rows in (gold, system))
    overlaps = Counter(
        pair for span in shared for pair in {(g.entity, s.entity) for g in gold_spans[span] for s in system_spans[span]}
    )
    scores = {(g, s): _score(system_entities[s], gold_entities[g]) for g, s in overlaps}
    clusters = [scores[pair] for pair in _align(sorted(gold_entities), sorted(system_entities), overlaps, scores)]

    counts: list[float] = []
    for aligned, n_units in (
        (mentions, len(gold_spans) + len(system_spans)),
        (clusters, len(gold_entities) + len(system_entities)),
    ):
        for version in range(3):
            counts += [sum(triple[version] for triple in aligned), n_units - len(aligned)]
    return counts


def _group(rows: Sequence[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def _score(system: list[Row], gold: list[Row]) -> Triple:
    truth = type_set(";".join({row.types for row in gold}))
    if len({row.types for row in system}) == 1:
        return _score_equal_weights(system[0].types, truth)
    lines: dict[str, float] = {}
    weights: dict[str, float] = {}
    for row in system:
        weight = row.weight
        for name in type_set(row.types):
            lines[name] = lines.get(name, 0) + 1
            weights[name] = weights.get(name, 0) + weight
    return _versions(lines, weights, truth)


@lru_cache(maxsize=1 << 16)
def _score_equal_weights(types: str, truth: frozenset[str]) -> Triple:
    weights = dict.fromkeys(type_set(types), 1.0)
    return _versions(weights, weights, truth)


def _versions(lines: Mapping[str, float], weights: Mapping[str, float], truth: frozenset[str]) -> Triple:
    f1 = 2 * len(truth.intersection(lines)) / (len(truth) + len(lines))
    return f1, _average_precision(lines, truth), _average_precision(weights, truth)


def _average_precision(weights: Mapping[str, float], truth: frozenset[str]) -> float:
    ranked = sorted(weights, key=lambda name: (-weights[name], name))
    ranks = [rank for rank, name in enumerate(ranked, 1) if name in truth]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(truth)


def _align(
    gold: list[str],
    system: list[str],
    overlaps: Mapping[tuple[str, str], int],
    scores: Mapping[tuple[str, str], Triple],
) -> list[tuple[str, str]]:
    """The pairing of greatest overlap. NIST's slow solver is called only if a tie could change a score."""
    if not overlaps:
        return []
    row, column = ({name: i for i, name in enumerate(names)} for names in (gold, system))
    cells = [row[g] for g, _ in overlaps], [column[s] for _, s in overlaps]
    overlap, worth = np.zeros((2, len(gold), len(system)))
    overlap[cells] = list(overlaps.values())
    worth[cells] = np.array([(*scores[pair], 1) for pair in overlaps]) @ _UNRELATED / (len(overlaps) + 1)
    best, worst = (linear_sum_assignment(overlap + sign * worth, maximize=True) for sign in (1, -1))
    pairs = list(zip(*best, strict=True))
    if worth[best].sum() - worth[worst].sum() > 1e-12 and max(overlap.shape) <= MOST_MUNKRES_ENTITIES:
        cost = (overlap.max() - overlap).astype(int)
        if len(gold) >= len(system):
            pairs = list(Munkres().compute(cost.tolist()))
        else:
            pairs = [(g, s) for s, g in Munkres().compute(cost.T.tolist())]
    return [(gold[g], system[s]) for g, s in pairs if overlap[g, s]]
