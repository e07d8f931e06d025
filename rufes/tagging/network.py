"""Boros and Doucet's tagger: a Transformer stack, then a head for the kind and for each type level."""

from collections.abc import Mapping, Sequence
from typing import get_args

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torchcrf import CRF

from rufes.config import TaggerConfig, TaggerHead
from rufes.document import KINDS
from rufes.encoding.layout import Indices
from rufes.encoding.states import Encoding, padded_ranges
from rufes.ontology import Ontology

HEADS: tuple[TaggerHead, ...] = get_args(TaggerHead)
N_POSITIONS = 512
_FORBIDDEN = -50.0
"""No path overcomes this, and a lower score would send `exp` down its slow path for underflow."""


class TagHead(nn.Module):
    """BIO tags over some classes: tag 0 is outside, 1 + 2c begins class c, and 2 + 2c continues it."""

    def __init__(self, width: int, classes: Sequence[str], *, crf: bool) -> None:
        super().__init__()
        self.classes = tuple(classes)
        n_tags = 1 + 2 * len(classes)
        self.emit = nn.Linear(width, n_tags)
        self.crf = CRF(n_tags, batch_first=True) if crf else None
        with torch.no_grad():
            self.emit.weight.mul_(0.2)
            self.emit.bias[0] = np.log(4 * n_tags)
            if self.crf is not None:
                # No path takes these moves, so they get no gradient and stay forbidden.
                tags = torch.arange(n_tags)
                continues = (tags > 0) & (tags % 2 == 0)
                same_class = (tags[:, None] + 1) // 2 == (tags + 1) // 2
                self.crf.transitions.masked_fill_(continues & ~same_class, _FORBIDDEN)
                self.crf.start_transitions.masked_fill_(continues, _FORBIDDEN)

    def loss(self, features: Tensor, targets: Tensor, sentence: Indices) -> Tensor:
        """`targets` [n_words, n_tags] shares each word among its gold tags; a CRF takes the first."""
        emissions = self.emit(features)
        local = functional.cross_entropy(emissions, targets, reduction="sum")
        if self.crf is None:
            return local
        words, mask = (torch.as_tensor(array, device=features.device) for array in _sentences(sentence))
        chain: Tensor = -self.crf(emissions[words], targets.argmax(1)[words], mask)
        # The local loss keeps a CRF's emissions usable as probabilities.
        return (chain + local) / 2

    def decode(self, emissions: Tensor, sentence: Indices) -> Indices:
        """The best tag of each word."""
        if self.crf is None:
            return emissions.argmax(1).cpu().numpy()
        words, mask = _sentences(sentence)
        moves = (
            w.detach().cpu().numpy()
            for w in (self.crf.start_transitions, self.crf.transitions, self.crf.end_transitions)
        )
        tags: Indices = _viterbi(emissions.cpu().numpy()[words], mask, *moves)[mask]
        return tags


def _viterbi(emissions: np.ndarray, mask: np.ndarray, start: np.ndarray, move: np.ndarray, end: np.ndarray) -> Indices:
    """The best tags [n_sentences, longest]. pytorch-crf's own decoder traces back one word at a time."""
    scores = [start + emissions[:, 0]]
    for step in range(1, mask.shape[1]):
        scores.append((scores[-1][:, :, None] + move).max(1) + emissions[:, step])
    tags = np.empty(mask.shape, dtype=np.int64)
    onward = end
    for step in reversed(range(mask.shape[1])):
        tags[:, step] = (scores[step] + onward).argmax(1)
        onward = np.where(mask[:, step, None], move.T[tags[:, step]], end)
    return tags


def _sentences(sentence: Indices) -> tuple[Indices, np.ndarray]:
    bounds = np.r_[0, np.flatnonzero(np.diff(sentence)) + 1, len(sentence)]
    return padded_ranges(np.stack([bounds[:-1], bounds[1:]], axis=1))


class Tagger(nn.Module):
    def __init__(self, config: TaggerConfig, state_width: int, ontology: Ontology) -> None:
        super().__init__()
        self.residual = config.residual
        self.dropout = nn.Dropout(config.dropout)
        self.narrow = nn.Linear(state_width, config.width)
        self.positions = nn.Parameter(0.02 * torch.randn(N_POSITIONS, config.width))
        self.shared_subword = nn.Parameter(0.5 * torch.randn(config.width))
        self.stack = nn.ModuleList(
            nn.TransformerEncoderLayer(
                config.width, config.n_heads, 2 * config.width, 0.0, "gelu", batch_first=True, norm_first=True
            )
            for _ in range(config.n_layers)
        )
        self.norm = nn.LayerNorm(config.width)
        width = config.width + (state_width if config.residual else 0)
        classes = [KINDS, *(ontology.level(depth) for depth in (1, 2, 3))]
        self.heads: Mapping[str, TagHead] = nn.ModuleDict(  # type: ignore[assignment]
            {name: TagHead(width, names, crf=name in config.crf) for name, names in zip(HEADS, classes, strict=True)}
        )

    def forward(self, encoding: Encoding, start: int, end: int) -> Tensor:
        """What the heads read [end - start, width], for the words of one window."""
        states = self.dropout(encoding.states[start:end])
        position = encoding.layout.position[start:end]
        # `.,` is one subword but two words, which may need different tags.
        shared = encoding.tensor(np.r_[False, np.diff(position) == 0])
        hidden = self.narrow(states) + self.positions[encoding.tensor(position % N_POSITIONS)]
        hidden = (hidden + shared[:, None] * self.shared_subword)[None]
        for layer in self.stack:
            hidden = layer(hidden)
        features: Tensor = self.dropout(self.norm(hidden[0]))
        return torch.cat([states, features], dim=1) if self.residual else features
