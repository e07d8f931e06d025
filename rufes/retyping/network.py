"""The DECENT-style re-typer: labels are text, encoded apart, and cross-attention scores each pair.

A dot product scores every label first, and cross-attention corrects the scores of a shortlist.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rufes.config import RetyperConfig
from rufes.encoding.layout import Indices
from rufes.encoding.states import Encoding, SpanPooler, Standardiser, masked_softmax, padded_ranges
from rufes.retyping.labels import N_MATCH_FEATURES, LabelSet

_CONTEXT = np.arange(-9, 7)
_MOST_MEMBERS = 16


class Side(NamedTuple):
    """One side of the cross-attention: mentions, entities or labels."""

    summary: Tensor
    """[n, width]"""
    parts: Tensor
    """[n, n_parts, width] a mention's nearby words, an entity's mentions or a label's phrases."""
    mask: Tensor
    """[n, n_parts]"""


class CrossAttention(nn.Module):
    """DECENT's two-way attention, and the perceptron that scores its result."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width)
        self.label = nn.Linear(width, width, bias=False)
        self.pair = nn.Linear(3 * width, width, bias=False)
        self.output = nn.Linear(width, 1)
        nn.init.zeros_(self.output.weight)

    def forward(self, queries: Side, labels: Side, chosen: Tensor) -> Tensor:
        """Logits [n, k] for each query and its `chosen` [n, k] labels."""
        scale = queries.summary.shape[1] ** -0.5
        # Gathering by `embedding` has a much faster backward pass than indexing.
        phrases = functional.embedding(chosen, labels.parts.flatten(1)).unflatten(2, labels.parts.shape[1:])
        phrase_mask = labels.mask[chosen]
        label = functional.embedding(chosen, labels.summary)

        inputs = torch.cat([queries.summary[:, None], queries.parts], dim=1)
        input_mask = functional.pad(queries.mask, (1, 0), value=True)
        affinity = (phrases.flatten(1, 2) @ inputs.mT).unflatten(1, phrase_mask.shape[1:]) * scale
        to_phrases = masked_softmax(affinity[..., 0], phrase_mask)
        label_seen = (to_phrases[:, :, None] @ phrases)[:, :, 0]
        to_inputs = masked_softmax(affinity, input_mask[:, None, None])
        mean_over_phrases = phrase_mask / phrase_mask.sum(2, keepdim=True)
        input_seen = (mean_over_phrases[..., None] * to_inputs).sum(2) @ inputs

        pair = torch.cat([input_seen, input_seen * label, label_seen * queries.summary[:, None]], dim=2)
        hidden = self.pair(pair) + self.query(queries.summary)[:, None]
        used, places = chosen.unique(return_inverse=True)
        hidden = hidden + functional.embedding(places, self.label(labels.summary[used]))
        logits: Tensor = self.output(functional.relu(hidden))[..., 0]
        return logits


class Retyper(nn.Module):
    def __init__(self, config: RetyperConfig, state_width: int) -> None:
        super().__init__()
        width = config.width
        self.dropout = nn.Dropout(config.dropout)
        self.standardise_labels = Standardiser(state_width)
        self.phrase = nn.Linear(state_width, width)
        self.label_block = _Block(width, config.dropout)
        self.span = SpanPooler(state_width, width, config.dropout)
        self.mention_block = _Block(width, config.dropout)
        self.word = nn.Linear(state_width, width)
        self.member_attention = nn.Linear(width, 1)
        self.entity = nn.Linear(2 * width, width)
        self.entity_block = _Block(width, config.dropout)
        self.label_bias = nn.Linear(width, 1)
        self.match_weights = nn.Linear(width, N_MATCH_FEATURES)
        self.cross_attention = CrossAttention(width)
        nn.init.constant_(self.match_weights.bias, 2.5)
        nn.init.constant_(self.label_bias.bias, -3.5)

    def labels(self, labels: LabelSet, phrase_states: Tensor) -> Side:
        """`phrase_states` [n_phrases, state_width] encodes `labels.all_phrases`."""
        rows, mask = (torch.as_tensor(array, device=phrase_states.device) for array in labels.phrase_rows)
        parts = self.phrase(self.dropout(self.standardise_labels(phrase_states)))[rows]
        mean = (parts * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return Side(self.label_block(mean), parts, mask)

    def mentions(self, encoding: Encoding, ranges: Indices) -> Side:
        window = encoding.layout.window
        last = ranges[:, 1:] - 1
        nearby = np.clip(last + _CONTEXT, 0, len(window) - 1)
        mask = (nearby == last + _CONTEXT) & (window[nearby] == window[last])
        used, places = np.unique(nearby, return_inverse=True)
        words = self.word(encoding.states.index_select(0, encoding.tensor(used)))
        parts = functional.embedding(encoding.tensor(places), words)
        return Side(self.mention_summaries(encoding, ranges), parts, encoding.tensor(mask))

    def mention_summaries(self, encoding: Encoding, ranges: Indices) -> Tensor:
        summaries: Tensor = self.mention_block(self.span(encoding, ranges))
        return summaries

    def entities(self, mentions: Tensor, groups: Sequence[Sequence[int]], kinds: Sequence[str]) -> Side:
        """Pools mention summaries [n_mentions, width]. A large entity is read from its first names and nominals."""
        members = [sorted(group, key=lambda i: kinds[i] == "PRO")[:_MOST_MEMBERS] for group in groups]
        ends = np.cumsum([len(group) for group in members])
        rows, real = padded_ranges(np.stack([np.r_[0, ends[:-1]], ends], axis=1))
        parts = functional.embedding(torch.as_tensor(np.concatenate(members)[rows], device=mentions.device), mentions)
        mask = torch.as_tensor(real, device=mentions.device)
        weights = masked_softmax(self.member_attention(parts)[..., 0], mask)
        mean = (weights[..., None] * parts).sum(1)
        return Side(self.entity_block(mean + self.entity(torch.cat([mean, parts.amax(1)], dim=1))), parts, mask)

    def dot_logits(self, queries: Side, labels: Side, matches: Tensor) -> Tensor:
        """[n, n_labels]; `matches` is from `LabelSet.matches`."""
        similarity = queries.summary @ labels.summary.T * queries.summary.shape[1] ** -0.5
        spelling = (matches @ self.match_weights(queries.summary)[..., None])[..., 0]
        logits: Tensor = similarity + self.label_bias(labels.summary).T + spelling
        return logits

    def refine(self, queries: Side, labels: Side, logits: Tensor, priority: Tensor, n_shortlisted: int) -> Tensor:
        """Corrects the `logits` of each query's labels of highest `priority`."""
        chosen = priority.topk(min(n_shortlisted, priority.shape[1]), dim=1).indices
        return logits.scatter_add(1, chosen, self.cross_attention(queries, labels, chosen))


class _Block(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.feed = nn.Sequential(
            nn.Linear(width, 2 * width), nn.GELU(), nn.Dropout(dropout), nn.Linear(2 * width, width)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, vectors: Tensor) -> Tensor:
        result: Tensor = self.norm(vectors + self.feed(vectors))
        return result
