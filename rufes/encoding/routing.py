"""Gives each group of subwords its own share of the feed-forward neurons: a comma needs fewer than a name."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class Share(nn.Module):
    """One layer's neurons by group. A neuron that is not awake for a group gives a constant, and so costs no time."""

    awake: Tensor

    def __init__(self, n_groups: int, n_neurons: int) -> None:
        super().__init__()
        self.register_buffer("awake", torch.ones(n_groups, n_neurons))
        self.resting = nn.Parameter(torch.zeros(n_groups, n_neurons))

    def forward(self, activations: Tensor, groups: Tensor) -> Tensor:
        resting = nn.functional.embedding(groups, self.resting).to(activations.dtype)
        return torch.where(self.awake.bool()[groups], activations, resting)


class Routing(nn.Module):
    """A subword's group depends on its id alone. With one group, every neuron is awake and nothing is stored."""

    group_of: Tensor

    def __init__(self, n_groups: int, n_subwords: int, n_neurons: Sequence[int]) -> None:
        super().__init__()
        self.register_buffer("group_of", torch.zeros(n_subwords, dtype=torch.int64))
        self.shares = nn.ModuleList(Share(n_groups, n) for n in n_neurons)
        self.requires_grad_(n_groups > 1)
