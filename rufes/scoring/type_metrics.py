"""NIST's six type metrics on one document."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from rufes.document import group_by
from rufes.formats.tab import Row
from rufes.ontology import lineage
from rufes.scoring.assignment import cheapest_assignment

TYPE_METRICS = tuple(f"{unit}TypesMetricV{version}" for unit in ("Mention", "Cluster") for version in (1, 2, 3))

Triple = tuple[float, float, float]


@lru_cache(maxsize=1 << 14)
def type_set(types: str) -> frozenset[str]:
    return frozenset(above for name in types.split(";") for above in lineage(name))


def count(system: Sequence[Row], gold: Sequence[Row]) -> list[float]:
    """For each metric: the sum of its rows' scores, and the number of rows."""
    if not gold:
        return [0.0] * 2 * len(TYPE_METRICS)
    gold_spans, system_spans = (group_by(rows, lambda row: (row.start, row.end)) for rows in (gold, system))
    shared = [span for span in gold_spans if span in system_spans]
    mentions = [_score(system_spans[span], gold_spans[span]) for span in shared]

    gold_entities, system_entities = (group_by(rows, lambda row: row.entity) for rows in (gold, system))
    overlaps = Counter(
        pair for span in shared for pair in {(g.entity, s.entity) for g in gold_spans[span] for s in system_spans[span]}
    )
    pairs = _align(sorted(gold_entities), sorted(system_entities), overlaps)
    clusters = [_score(system_entities[s], gold_entities[g]) for g, s in pairs]

    counts: list[float] = []
    for aligned, n_units in (
        (mentions, len(gold_spans) + len(system_spans)),
        (clusters, len(gold_entities) + len(system_entities)),
    ):
        for version in range(3):
            counts += [sum(triple[version] for triple in aligned), n_units - len(aligned)]
    return counts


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


def _align(gold: list[str], system: list[str], overlaps: Mapping[tuple[str, str], int]) -> list[tuple[str, str]]:
    """The pairing of greatest overlap, laid out as NIST lays it out: the larger side gives the rows."""
    if len(gold) < len(system):
        return [(g, s) for s, g in _align(system, gold, {(s, g): n for (g, s), n in overlaps.items()})]
    if not overlaps:
        return []
    row, column = ({name: i for i, name in enumerate(names)} for names in (gold, system))
    costs = np.zeros((len(gold), len(gold)), dtype=np.int32)
    costs[:, : len(system)] = max(overlaps.values())
    costs[[row[g] for g, _ in overlaps], [column[s] for _, s in overlaps]] -= np.fromiter(overlaps.values(), np.int32)
    pairs = ((g, system[j]) for g, j in zip(gold, cheapest_assignment(costs), strict=True) if j < len(system))
    return [pair for pair in pairs if pair in overlaps]
