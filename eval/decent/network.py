"""DECENT's network: a marked sentence and each label are encoded apart, and cross-attention scores the pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from eval.decent.recipe import Recipe
from rufes.document import Document
from rufes.encoding.layout import Indices
from rufes.encoding.states import Standardiser, masked_softmax
from rufes.encoding.transformer import Transformer, load_tokenizer


class Encoded(NamedTuple):
    states: Tensor
    """[..., n_subwords, width]"""
    mask: Tensor
    """[..., n_subwords]"""

    @classmethod
    def pad(cls, rows: Sequence[Tensor]) -> Encoded:
        states = pad_sequence(list(rows), batch_first=True)
        mask = torch.arange(states.shape[1]) < torch.tensor([[len(row)] for row in rows])
        return cls(states, mask.to(states.device))


class Marked(NamedTuple):
    ids: Indices
    markers: tuple[int, int]
    """The places of the opening and the closing marker."""


class Head(nn.Module):
    """The perceptron reads four vectors, each a weighted mean of subword states.

    So its first layer is applied to the states, before they are averaged, and not once for each pair.
    """

    def __init__(self, width: int, hidden_width: int, dropout: float, *, cross_attention: bool) -> None:
        super().__init__()
        self.cross_attention = cross_attention
        self.dropout = nn.Dropout(dropout)
        self.hidden = nn.Linear(4 * width, hidden_width)
        self.output = nn.Linear(hidden_width, 1)
        nn.init.constant_(self.output.bias, -6)  # Nearly every label is wrong.

    def forward(self, sentences: Encoded, marker: Tensor, labels: Encoded) -> Tensor:
        """Logits [n, k]. `marker` [n] places each opening marker; `labels` are [n, k, ...], or [1, k, ...] for all."""
        x, y, rows = sentences.states, labels.states, torch.arange(len(marker))
        of_marker, of_crossed_sentence, of_crossed_label, of_label = self.hidden.weight.T.chunk(4)
        mean = labels.mask / labels.mask.sum(2, keepdim=True)
        hidden = (self.dropout(x[rows, marker]) @ of_marker + self.hidden.bias)[:, None]
        hidden = hidden + self.dropout((mean[..., None] * y).sum(2)) @ of_label
        # The paper's ablation has two learnt vectors in their place, which the bias stands for.
        if self.cross_attention:
            to_label, to_sentence = _attention(sentences, marker, labels, mean)
            real = self.dropout(y[labels.mask]) @ of_crossed_sentence
            projected = real.new_zeros(*labels.mask.shape, real.shape[1]).index_put((labels.mask,), real)
            hidden = hidden + torch.einsum("nkl,nklh->nkh", to_label, projected)
            hidden = hidden + to_sentence @ (self.dropout(x) @ of_crossed_label)
        weights = self.dropout(self.output.weight.expand(len(x), -1))
        return (hidden.relu() @ weights[..., None])[..., 0] + self.output.bias


def _attention(sentences: Encoded, marker: Tensor, labels: Encoded, mean: Tensor) -> tuple[Tensor, Tensor]:
    """Weights [n, k, l] on a label's states give the crossed sentence; [n, k, t] on a sentence's, the crossed label."""
    x, y, words = sentences.states, labels.states, sentences.mask[:, None, None]
    scale = x.shape[2] ** -0.5
    affinity = torch.einsum("nklw,ntw->nklt", y, x) * scale
    mix = masked_softmax(affinity, labels.mask[..., None], dim=2)
    at_marker = mix[torch.arange(len(x)), :, :, marker][..., None]
    agreement = (mix * (y @ y.mT @ at_marker)).sum(2, keepdim=True) * scale
    return (masked_softmax(agreement, words) * mix).sum(3), (masked_softmax(affinity, words) * mean[..., None]).sum(2)


class Decent(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe, config = recipe, recipe.encoder
        self.tokenizer = load_tokenizer(config.name)
        self.encoder = Transformer(config)
        width = self.encoder.width
        self.markers = nn.Parameter(0.1 * torch.randn(2, width))
        self.standardise_sentences, self.standardise_labels = Standardiser(width), Standardiser(width)
        self.head = Head(
            width, recipe.hidden_width or 4 * width, recipe.dropout, cross_attention=recipe.cross_attention
        )
        self._frozen: dict[bytes, Tensor] = {}

    def mark(self, sentence: Document) -> Marked:
        """A sentence with its one mention between brackets, to which `sentences` adds the markers' own vectors."""
        text, [mention] = sentence.text, sentence.mentions
        parts = text[: mention.start].rstrip(), " [", f" {mention.text}", " ]", text[mention.end :]
        opening, closing = self.tokenizer.encode("").ids
        rows = [self.tokenizer.encode(part, add_special_tokens=False).ids for part in parts]
        ends = np.cumsum([len(row) for row in rows]).tolist()
        return Marked(np.array([opening, *(i for row in rows for i in row), closing]), (ends[1], ends[3]))

    def sentences(self, sentences: Sequence[Marked]) -> tuple[Encoded, Tensor]:
        """The states of each sentence, and the place of its opening marker."""
        places = torch.tensor([sentence.markers for sentence in sentences], device=self.markers.device)
        lower = self._lower([sentence.ids for sentence in sentences])
        marked = [row.index_add(0, pair, self.markers.to(row)) for row, pair in zip(lower, places, strict=True)]
        rows = [self.standardise_sentences(row) for row in self.encoder.upper(marked)]
        if self.recipe.pooled_mention:
            rows = [
                row.index_add(0, pair[:1], row[opening + 1 : closing].mean(0, keepdim=True))
                for row, pair, (opening, closing) in zip(rows, places, places.tolist(), strict=True)
            ]
        return Encoded.pad(rows), places[:, 0]

    def labels(self, names: Sequence[str]) -> Encoded:
        windows = [np.array(self.tokenizer.encode(f" {name.replace('_', ' ')}").ids) for name in names]
        if self.recipe.frozen_labels:
            ids = (torch.as_tensor(window[None], device=self.markers.device) for window in windows)
            rows = [self.encoder.base.embeddings(input_ids=row)[0] for row in ids]
        else:
            rows = self.encoder.upper(self._lower(windows))
        states, mask = Encoded.pad([row[1:-1] for row in rows])
        return Encoded(self.standardise_labels(states), mask)

    def _lower(self, windows: Sequence[Indices]) -> list[Tensor]:
        """Frozen layers read each text once."""
        if not self.encoder.config.n_frozen_layers:
            return self.encoder.lower(windows)
        if new := [window for window in windows if window.tobytes() not in self._frozen]:
            with torch.no_grad():
                self._frozen.update(zip((window.tobytes() for window in new), self.encoder.eval().lower(new)))
            self.encoder.train(self.training)
        return [self._frozen[window.tobytes()] for window in windows]
