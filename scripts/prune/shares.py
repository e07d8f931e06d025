"""Chooses the neurons that each group of subwords can best do without."""

from functools import partial

import torch
from torch import Tensor, nn

from rufes.encoding.transformer import Transformer

_FEWEST_NEURONS = 16
_MEMORY = 0.995


class Shares:
    """A neuron's importance to a group is the loss from putting it to rest there, by Fisher information."""

    def __init__(self, encoder: Transformer) -> None:
        self._shares = encoder.routing.shares
        self._sizes = [share.awake.shape[1] for share in self._shares]
        self._latest = torch.zeros(encoder.config.n_groups, sum(self._sizes), device=encoder.base.device)
        self.state = {"importance": torch.zeros_like(self._latest), "counts": torch.zeros_like(self._latest[:, :1])}
        for share, latest in zip(self._shares, self._latest.split(self._sizes, 1), strict=True):
            share.register_forward_hook(partial(self._watch, latest))

    def _watch(self, latest: Tensor, share: nn.Module, inputs: tuple[Tensor, Tensor], output: Tensor) -> None:
        groups = inputs[1].flatten()
        # A hook that held `output` itself would keep every step's graph alive.
        change = (output.flatten(0, 1) - share.resting[groups]).detach()

        def record(gradient: Tensor) -> None:
            latest.index_add_(0, groups, (gradient.flatten(0, 1) * change).square())
            self.state["counts"][:, 0] += groups.bincount(minlength=len(latest))

        if output.requires_grad:
            output.register_hook(record)

    def observe(self) -> None:
        """After a backward pass."""
        self.state["importance"].lerp_(self._latest / self._latest.sum(), 1 - _MEMORY)
        self._latest.zero_()

    def update(self, share: float) -> None:
        """After a backward pass: puts the least useful neurons to rest until `share` of their time is left."""
        self.observe()
        importance, counts = self.state.values()
        awake = torch.cat([layer.awake for layer in self._shares], 1) > 0
        worth = torch.where(awake, importance / counts.clamp(min=1), -1)
        for part in worth.split(self._sizes, 1):
            part.scatter_(1, part.topk(min(_FEWEST_NEURONS, part.shape[1])).indices, torch.inf)
        awake &= (worth >= least_worth(worth, counts, share)) | worth.isinf()
        for layer, part in zip(self._shares, awake.split(self._sizes, 1), strict=True):
            layer.awake.copy_(part)


def least_worth(worth: Tensor, counts: Tensor, share: float) -> Tensor:
    """The `worth` [n_groups, n_neurons] above which neurons take `share` of the time. `counts` is [n_groups, 1]."""
    ordered, order = worth.flatten().sort(descending=True)
    time = counts.expand_as(worth).flatten()[order].double().cumsum(0)
    return ordered[torch.searchsorted(time, share * time[-1])]
