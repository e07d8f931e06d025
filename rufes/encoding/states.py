"""The encoder's view of a document, and the ways that the heads pool it."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from rufes.encoding.layout import Indices, Layout


@dataclass(frozen=True)
class Encoding:
    """One pass of the encoder over a document, which every stage shares."""

    layout: Layout
    states: Tensor
    """[n_words, state_width]"""

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.states.device)


class Standardiser(nn.Module):
    """Gives each channel zero mean and unit spread: a few of RoBERTa's are fifty times the rest."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def fit(self, states: Tensor) -> None:
        self.mean.copy_(states.mean(0))
        self.spread.copy_(states.std(0, correction=0).clamp(min=0.05))

    def forward(self, states: Tensor) -> Tensor:
        return (states - self.mean).div_(self.spread)


def padded_ranges(ranges: Indices) -> tuple[Indices, np.ndarray]:
    """Half-open ranges [n, 2] as rows of indices [n, longest], padded with their last, and the rows' mask."""
    steps = ranges[:, :1] + np.arange((ranges[:, 1] - ranges[:, 0]).max())
    return np.minimum(steps, ranges[:, 1:] - 1), steps < ranges[:, 1:]


def masked_softmax(scores: Tensor, mask: Tensor, dim: int = -1) -> Tensor:
    return scores.masked_fill(~mask, -1e4).softmax(dim)


class SpanPooler(nn.Module):
    """A span as its first word, its last word and an attention-weighted mean, which can find its head."""

    def __init__(self, state_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.attention = nn.Linear(state_width, 1)
        nn.init.zeros_(self.attention.weight)
        self.project = nn.Sequential(nn.Dropout(dropout), nn.Linear(3 * state_width, width))

    def forward(self, encoding: Encoding, ranges: Indices) -> Tensor:
        """Word ranges [n_spans, 2] to vectors [n_spans, width]."""
        states = encoding.states
        lengths = ranges[:, 1] - ranges[:, 0]
        owner = np.repeat(np.arange(len(ranges)), lengths)
        words = np.arange(len(owner)) + (ranges[:, 1] - lengths.cumsum())[owner]
        inside, owners = states.index_select(0, encoding.tensor(words)), encoding.tensor(owner)
        weights = self.attention(inside).clamp(-15, 15).exp()
        total = weights.new_zeros(len(ranges), 1).index_add(0, owners, weights)
        mean = states.new_zeros(len(ranges), states.shape[1]).index_add_(0, owners, inside * weights) / total
        first, last = (states.index_select(0, encoding.tensor(edge)) for edge in (ranges[:, 0], ranges[:, 1] - 1))
        vectors: Tensor = self.project(torch.cat([first, last, mean], dim=1))
        return vectors
