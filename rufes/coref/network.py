"""Scores each mention against its candidate antecedents."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rufes.config import CorefConfig
from rufes.coref.pairs import N_FEATURE_VALUES, Candidates
from rufes.encoding.layout import Indices
from rufes.encoding.states import Encoding, SpanPooler

_ABSENT = -1e4


class PairScores(NamedTuple):
    ranking: Tensor
    """[n, 1 + n_candidates] log-probability of starting a new entity, then of each antecedent."""
    same_entity: Tensor
    """[n, n_candidates] logit that the two corefer, judged apart from the other candidates."""


class AntecedentScorer(nn.Module):
    def __init__(self, config: CorefConfig, state_width: int) -> None:
        super().__init__()
        self.span = SpanPooler(state_width, 2 * config.width, config.dropout)
        self.feed = nn.Sequential(nn.GELU(), nn.Dropout(config.dropout))
        self.sizes = [config.width, config.pair_width, config.pair_width, 1]
        self.roles = nn.Linear(2 * config.width, sum(self.sizes))
        self.direct = nn.Linear(2 * config.width, config.width)
        self.product = nn.Linear(config.width, config.pair_width)
        self.features = nn.Parameter(0.3 * torch.randn(N_FEATURE_VALUES, config.pair_width))
        half = config.pair_width // 2
        self.output = nn.Sequential(
            nn.ReLU(inplace=True), nn.Linear(config.pair_width, half), nn.ReLU(), nn.Linear(half, 2)
        )
        self.similarity = nn.Linear(config.width, 2)
        nn.init.constant_(self.similarity.weight, 2 / config.width)
        nn.init.constant_(self.similarity.bias, -3)

    def mentions(self, encoding: Encoding, ranges: Indices) -> list[Tensor]:
        """Each mention as an identity to compare, as an anaphor, as an antecedent, and its score for being new."""
        pooled = self.span(encoding, ranges)
        identity, anaphor, antecedent, new = self.roles(self.feed(pooled)).split(self.sizes, dim=1)
        identity = functional.layer_norm(identity + self.direct(pooled), identity.shape[1:])
        return [identity, anaphor.contiguous(), antecedent.contiguous(), new]

    def forward(self, mentions: list[Tensor], candidates: Candidates, start: int, end: int) -> PairScores:
        """Scores for the mentions from `start` up to `end`."""
        identity, anaphor, antecedent, new = mentions
        antecedents = candidates.antecedents[start:end]
        rows, columns = np.nonzero(antecedents >= 0)
        pairs = rows + start, antecedents[rows, columns]
        i, j, features = (torch.as_tensor(a, device=new.device) for a in (*pairs, candidates.features(*pairs)))
        product = functional.embedding(i, identity).mul_(functional.embedding(j, identity))
        hidden = functional.embedding_bag(features, self.features, mode="sum").add_(self.product(product))
        hidden.add_(functional.embedding(i, anaphor)).add_(functional.embedding(j, antecedent))
        scores = new.new_full((*antecedents.shape, 2), _ABSENT)
        scores[torch.as_tensor(rows), torch.as_tensor(columns)] = self.output(hidden) + self.similarity(product)
        return PairScores(torch.cat([new[start:end], scores[..., 0]], dim=1).log_softmax(1), scores[..., 1])
