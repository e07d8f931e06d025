"""Sorts the vocabulary into a few groups, such that the subwords of each need much the same neurons."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from rufes.document import Document
from rufes.encoding.layout import Splitter
from rufes.encoding.transformer import Transformer
from scripts.prune.imitation import Imitation
from scripts.prune.shares import Shares, least_worth

_N_COMMONEST = 300
_FREQUENCY_BANDS = 1500, 8000
"""As ids, which RoBERTa gives in order of frequency."""
_MERGED_WORTH = 3
"""A group cannot choose as finely as its classes can, so its neurons must be worth this many times as much."""


def with_groups(encoder: Transformer, n_groups: int) -> Transformer:
    """An encoder with the same weights, all of its neurons awake, and every subword in its first group."""
    grouped = Transformer(encoder.config.model_copy(update={"n_groups": n_groups}))
    weights = {name: weight for name, weight in encoder.tuned_weights().items() if not name.startswith("routing.")}
    grouped.load_state_dict(weights, strict=False)
    return grouped.to(encoder.base.device).eval()


def choose_groups(
    student: Transformer, shares: Shares, share: float, passages: Sequence[Document], imitation: Imitation
) -> None:
    """Sets the student's groups and resting values, and starts `shares` off with what the passages show."""
    class_of = _classes(imitation.splitter, passages, len(student.routing.group_of)).to(student.base.device)
    probe = with_groups(student, int(class_of.max()) + 1)
    probe.routing.group_of.copy_(class_of)
    _rest_at_means(probe, imitation.splitter, passages)
    survey = Shares(probe)
    for passage in passages:
        sum(imitation.losses(probe, passage).values()).backward()
        survey.observe()
    group_of = merge_classes(*survey.state.values(), share, student.config.n_groups)
    student.routing.group_of.copy_(group_of[class_of])
    _rest_at_means(student, imitation.splitter, passages)
    for name, total in shares.state.items():
        total.index_add_(0, group_of, survey.state[name])


def merge_classes(importance: Tensor, counts: Tensor, share: float, n_groups: int) -> Tensor:
    """Each class's group. The two that lose least by having the same neurons are merged, again and again."""
    gains = importance - _MERGED_WORTH * least_worth(importance / counts.clamp(min=1), counts, share) * counts
    group_of = torch.arange(len(gains), device=gains.device)

    def losses(i: int) -> Tensor:
        alone, others = gains.relu().sum(1), group_of == torch.arange(len(gains), device=gains.device)
        others[i] = False
        return torch.where(others, alone + alone[i] - (gains + gains[i]).relu().sum(1), torch.inf)

    loss = torch.stack([losses(i) for i in range(len(gains))])
    for _ in range(len(gains) - n_groups):
        i, j = divmod(int(loss.argmin()), len(gains))
        gains[i] += gains[j]
        group_of[group_of == j] = i
        loss[j] = loss[:, j] = torch.inf
        loss[i] = loss[:, i] = losses(i)
    return group_of.unique(return_inverse=True)[1]


def _classes(splitter: Splitter, passages: Sequence[Document], n_subwords: int) -> Tensor:
    """A class for each of the commonest subwords, and for each shape and frequency of the rest."""
    counts = np.bincount(np.concatenate([window for passage in passages for window in splitter(passage).windows]))
    commonest = set(counts.argsort(stable=True)[-_N_COMMONEST:].tolist())

    def name(i: int) -> str:
        text = splitter.tokenizer.decode([i])
        category = unicodedata.category(text.strip()[:1] or " ")
        shape = f"{text[:1].isspace()} {category}" if category in ("Lu", "Ll", "Nd") else "other"
        return str(i) if i in commonest else f"{shape} {sum(i >= edge for edge in _FREQUENCY_BANDS)}"

    return torch.from_numpy(np.unique([name(i) for i in range(n_subwords)], return_inverse=True)[1])


@torch.no_grad()
def _rest_at_means(encoder: Transformer, splitter: Splitter, passages: Sequence[Document]) -> None:
    def add(share: nn.Module, inputs: tuple[Tensor, Tensor]) -> None:
        share.resting.index_add_(0, inputs[1][0], inputs[0][0])

    hooks = [share.register_forward_pre_hook(add) for share in encoder.routing.shares]
    windows = [window for passage in passages[::4] for window in splitter(passage).windows]
    for window in windows:
        encoder([window])
    counts = encoder.routing.group_of[np.concatenate(windows)].bincount(minlength=encoder.config.n_groups)
    for share, hook in zip(encoder.routing.shares, hooks, strict=True):
        share.resting /= counts.clamp(min=1)[:, None]
        hook.remove()
