"""DECENT as published: a marked sentence and each label are encoded apart, and cross-attention scores the pair."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from rufes.config import EncoderConfig
from rufes.document import Document
from rufes.encoding.states import masked_softmax
from rufes.encoding.transformer import Transformer, load_tokenizer

_OPENING_MARKER, _CLOSING_MARKER = -2, -1


class Encoded(NamedTuple):
    states: Tensor
    """[n, n_subwords, width]"""
    mask: Tensor
    """[n, n_subwords]"""


class Head(nn.Module):
    def __init__(self, width: int, hidden_width: int, dropout: float, *, cross_attention: bool) -> None:
        super().__init__()
        # The paper's ablation puts two learnt vectors in place of the attention's results.
        self.constants = None if cross_attention else nn.Parameter(torch.randn(2 * width))
        self.perceptron = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(4 * width, hidden_width),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(hidden_width, 1),
        )

    def forward(self, sentences: Encoded, marker: Tensor, labels: Encoded) -> Tensor:
        """Logits [n, k]. `marker` [n] places each opening marker; `labels` are [n, k, ...], or [1, k, ...] for all."""
        x, n, rows = sentences.states, len(marker), torch.arange(len(marker))
        y = labels.states.expand(n, -1, -1, -1)
        mean = (labels.mask / labels.mask.sum(2, keepdim=True)).expand(n, -1, -1)
        if self.constants is None:
            scale, words = x.shape[2] ** -0.5, sentences.mask[:, None]
            affinity = torch.einsum("ntw,nklw->nktl", x, y) * scale
            # The sentence as it attends to the label is `mix @ y`. It is never built: that would be [n, k, t, width].
            mix = masked_softmax(affinity, labels.mask[:, :, None])
            at_marker = torch.einsum("nkl,nklw->nkw", mix[rows, :, marker], y)
            agreement = torch.einsum("nktl,nkl->nkt", mix, torch.einsum("nkw,nklw->nkl", at_marker, y)) * scale
            pooled = torch.einsum("nkt,nktl->nkl", masked_softmax(agreement, words), mix)
            looked_at = torch.einsum("nktl,nkl->nkt", masked_softmax(affinity, words[..., None], dim=2), mean)
            crossed = torch.cat([torch.einsum("nkl,nklw->nkw", pooled, y), looked_at @ x], dim=2)
        else:
            crossed = self.constants.expand(n, y.shape[1], -1)
        mention = x[rows, marker][:, None].expand(-1, y.shape[1], -1)
        return self.perceptron(torch.cat([mention, crossed, torch.einsum("nkl,nklw->nkw", mean, y)], dim=2))[..., 0]


class Decent(nn.Module):
    def __init__(
        self, config: EncoderConfig, hidden_width: int | None, dropout: float, *, cross_attention: bool
    ) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(config.name)
        self.encoder = Transformer(config)
        width = self.encoder.width
        self.markers = nn.Parameter(0.02 * torch.randn(2, width))
        self.head = Head(width, hidden_width or 4 * width, dropout, cross_attention=cross_attention)

    def sentences(self, sentences: Sequence[Document]) -> tuple[Encoded, Tensor]:
        """Each sentence with its one mention between two markers, and the place of the first."""
        opening, closing = self.tokenizer.encode("").ids
        rows, places = [], []
        for sentence in sentences:
            text, [mention] = sentence.text, sentence.mentions
            parts = text[: mention.start].rstrip(), f" {mention.text}", text[mention.end :]
            left, inside, right = (self.tokenizer.encode(part, add_special_tokens=False).ids for part in parts)
            rows.append([opening, *left, _OPENING_MARKER, *inside, _CLOSING_MARKER, *right, closing])
            places.append(1 + len(left))
        return self._encode(rows), torch.tensor(places)

    def labels(self, names: Sequence[str]) -> Encoded:
        return self._encode([self.tokenizer.encode(f" {name.replace('_', ' ')}").ids for name in names])

    def _encode(self, rows: list[list[int]]) -> Encoded:
        ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(self.markers.device)
        mask = (torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])).to(ids.device)
        words = self.encoder.base.embeddings.word_embeddings(ids.clamp(min=0))
        embedded = torch.where(ids[..., None] < 0, self.markers[ids % 2], words)
        return Encoded(self.encoder.base(inputs_embeds=embedded, attention_mask=mask).last_hidden_state, mask)
