"""Groups the tagger's mentions into entities, reading from left to right. Singletons are kept."""

import math
from dataclasses import dataclass, replace

import numpy as np
import torch

from rufes.config import CorefSettings
from rufes.coref.network import AntecedentScorer
from rufes.coref.pairs import Candidates
from rufes.document import Document
from rufes.encoding.states import Encoding

_MENTIONS_AT_ONCE = 48
_SPANS_AT_ONCE = 1024


@dataclass(frozen=True)
class CorefStage:
    scorer: AntecedentScorer
    settings: CorefSettings

    def __call__(self, document: Document, encoding: Encoding) -> Document:
        mentions = document.mentions
        if not mentions:
            return document
        ranges = encoding.layout.locate(mentions)
        candidates = Candidates(encoding.layout, mentions, ranges)
        batches = np.split(ranges, range(_SPANS_AT_ONCE, len(ranges), _SPANS_AT_ONCE))
        vectors = [torch.cat(parts) for parts in zip(*(self.scorer.mentions(encoding, batch) for batch in batches))]
        entity = np.arange(len(mentions))
        for start in range(0, len(mentions), _MENTIONS_AT_ONCE):
            scores = self.scorer(vectors, candidates, start, start + _MENTIONS_AT_ONCE)
            ranking, same = scores.ranking.exp().cpu().numpy(), scores.same_entity.sigmoid().cpu().numpy()
            for i, (probabilities, agreement) in enumerate(zip(ranking, same, strict=True), start):
                entity[i] = self._choose(i, entity, candidates.antecedents[i], probabilities, agreement)
                if entity[i] == i and (name := candidates.full_name(i)) is not None:
                    entity[i] = entity[name]
        return document.with_mentions(replace(m, entity=str(e)) for m, e in zip(mentions, entity, strict=True))

    def _choose(
        self, i: int, entity: np.ndarray, antecedents: np.ndarray, probabilities: np.ndarray, agreement: np.ndarray
    ) -> int:
        """The entity that holds most of the probability, weighed by how well all its mentions fit; or a new one."""
        best, best_score = i, math.log(probabilities[0] + 1e-9) - self.settings.link_bias
        theirs = np.where(antecedents >= 0, entity[antecedents], -1)
        for candidate in sorted(set(theirs[probabilities[1:] > 0.01].tolist())):
            members = (theirs == candidate).nonzero()[0]
            fit = math.log(2 * agreement[members].sum() / len(members) + 1e-9)
            score = math.log(probabilities[1:][members].sum()) + self.settings.agreement * fit
            if score > best_score:
                best, best_score = candidate, score
        return best
