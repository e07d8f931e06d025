"""Counts for each document, and the scores, intervals and comparisons that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rufes.scoring.breakdown import TypeBreakdown
from rufes.scoring.neleval_adapter import MEASURES
from rufes.scoring.type_metrics import TYPE_METRICS

FILTERS = ("complete", "NAM", "NOM", "PRO", "NAM-NOM", "NAM-PRO", "NOM-PRO")
METRICS = (*MEASURES, *TYPE_METRICS)
HEADLINE = (*MEASURES[:3], "entity_ceaf", "MentionTypesMetricV1", "ClusterTypesMetricV1")
N_COUNTS = 4 * len(MEASURES) + 2 * len(TYPE_METRICS)


class Difference(NamedTuple):
    """One submission's score minus another's, with its 95% interval and two-sided p-value."""

    difference: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True)
class Scores:
    documents: Sequence[str] = field(repr=False)
    filters: Sequence[str]
    counts: np.ndarray = field(repr=False)
    """[n_documents, n_filters, N_COUNTS]"""
    types: TypeBreakdown = field(repr=False)
    warnings: Sequence[str]

    @cached_property
    def values(self) -> dict[str, float]:
        """Unrounded values under NIST's keys, such as `NAM:muc:recall` and `complete:ClusterTypesMetricV1`."""
        values = {}
        for name, totals in zip(self.filters, self.counts.sum(0), strict=True):
            precision, recall, scores = _metrics(totals)
            for i, metric in enumerate(METRICS):
                if metric in TYPE_METRICS:
                    values[f"{name}:{metric}"] = float(scores[i])
                    continue
                for part, row in (("precis", precision), ("recall", recall), ("fscore", scores)):
                    values[f"{name}:{metric}:{part}"] = float(row[i])
        return values

    def __getitem__(self, key: str) -> float:
        """A value by NIST's key. The filter may be left out for `complete`, and `:fscore` may be left out."""
        full = key if key.partition(":")[0] in FILTERS else f"complete:{key}"
        return self.values[full if full in self.values else f"{full}:fscore"]

    def results(self, run_id: str) -> dict[str, Any]:
        """NIST's `results.json`."""
        rounded = {key: round(value, 4 if "Types" in key else 3) for key, value in self.values.items()}
        copies = {name: rounded[f"complete:{name}:fscore"] for name in MEASURES}
        copies |= {name: rounded[f"complete:{name}"] for name in TYPE_METRICS if name.endswith("V1")}
        return {"scores": [dict(sorted({**rounded, **copies, "RunID": run_id}.items()))]}

    def intervals(self, n_samples: int = 1000, seed: int = 0) -> dict[str, tuple[float, float]]:
        """The 95% interval of each metric on all mentions, from resampling documents."""
        low, high = np.percentile(self._resample(self.documents, n_samples, seed), [2.5, 97.5], axis=0)
        return {name: (float(a), float(b)) for name, a, b in zip(METRICS, low, high, strict=True)}

    def compare(self, other: Scores, n_samples: int = 1000, seed: int = 0) -> dict[str, Difference]:
        """These scores minus the other's, with both sides scored on the same resampled documents."""
        documents = sorted({*self.documents, *other.documents})
        gaps = self._resample(documents, n_samples, seed) - other._resample(documents, n_samples, seed)
        low, high = np.percentile(gaps, [2.5, 97.5], axis=0)
        rarer = np.minimum((gaps <= 1e-12).sum(0), (gaps >= -1e-12).sum(0))
        p_values = np.minimum(2 * (rarer + 1) / (n_samples + 1), 1)
        return {
            name: Difference(self[name] - other[name], float(low[i]), float(high[i]), float(p_values[i]))
            for i, name in enumerate(METRICS)
        }

    def _resample(self, documents: Sequence[str], n_samples: int, seed: int) -> np.ndarray:
        """[n_samples, n_metrics]"""
        place = {document: i for i, document in enumerate(documents)}
        counts = np.zeros((max(len(documents), 1), N_COUNTS))
        counts[[place[document] for document in self.documents]] = self.counts[:, self.filters.index("complete")]
        rng = np.random.default_rng(seed)
        n = len(counts)
        totals = [np.bincount(rng.integers(n, size=n), minlength=n) @ counts for _ in range(n_samples)]
        return _metrics(np.stack(totals))[2]


def _metrics(totals: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precision and recall of the measures, and the score of every metric, from counts [..., N_COUNTS]."""
    ratios = _ratio(totals[..., 0::2], totals[..., 1::2])
    n = 2 * len(MEASURES)
    precision, recall = ratios[..., 0:n:2], ratios[..., 1:n:2]
    f1 = _ratio(2 * precision * recall, precision + recall)
    return precision, recall, np.concatenate([f1, ratios[..., n:]], axis=-1)


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    quotient: np.ndarray = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    return quotient
