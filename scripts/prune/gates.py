"""Chooses the attention heads and feed-forward neurons that an encoder can best do without."""

import torch
from torch import Tensor, nn
from torch.utils.hooks import RemovableHandle

from rufes.config import KeptUnits
from rufes.encoding.pruning import as_mask, prune_layer
from rufes.encoding.transformer import Transformer

_HEAD_COST = 250
"""In int8 on a CPU, a head takes as long as this many neurons."""
_FEWEST_NEURONS = 64
_MEMORY = 0.985
_FADE = 0.05


class Gates:
    """A gate on each unit. Its squared gradient estimates the loss from closing it (Fisher information)."""

    def __init__(self, encoder: Transformer) -> None:
        self._encoder = encoder
        config, device = encoder.base.config, encoder.base.device
        self._n_heads = config.num_attention_heads
        shape = len(encoder.layers), self._n_heads + config.intermediate_size
        self._cost = torch.ones(shape, device=device)
        self._cost[:, : self._n_heads] = _HEAD_COST
        self.state = {name: torch.ones(shape, device=device) for name in ("kept", "opening", "importance")}
        self.state["importance"].zero_()
        self._latest = torch.zeros(shape, device=device)
        self._hooks: list[RemovableHandle] = []
        for n, layer in enumerate(encoder.layers):
            self._attach(layer.attention.output.dense, n, slice(self._n_heads))
            self._attach(layer.output.dense, n, slice(self._n_heads, None))

    def _attach(self, reader: nn.Module, n: int, units: slice) -> None:
        def record(gradient: Tensor) -> None:
            self._latest[n, units] = gradient.square().sum((0, 1))

        def gate(_: nn.Module, inputs: tuple[Tensor]) -> Tensor:
            opening = self.state["opening"][n, units]
            # Each subword has gates of its own, so that their gradients do not cancel.
            values = opening.repeat(*inputs[0].shape[:2], 1).requires_grad_()
            values.register_hook(record)
            return (inputs[0].unflatten(2, (len(opening), -1)) * values[..., None]).flatten(2)

        self._hooks.append(reader.register_forward_pre_hook(gate))

    def update(self, share: float) -> None:
        """After a backward pass: drops the least useful units until `share` of the cost is left. They fade out."""
        kept, opening, importance = self.state.values()
        importance.lerp_(self._latest / self._latest.sum(), 1 - _MEMORY)
        worth = torch.where(kept > 0, importance / self._cost, -1)
        for part, fewest in ((worth[:, : self._n_heads], 1), (worth[:, self._n_heads :], _FEWEST_NEURONS)):
            part.scatter_(1, part.topk(min(fewest, part.shape[1])).indices, torch.inf)
        order = worth.flatten().argsort(descending=True)
        affordable = self._cost.flatten()[order].cumsum(0) <= share * self._cost.sum()
        kept.view(-1)[order] *= affordable | worth.flatten()[order].isinf()
        opening.sub_(_FADE * (1 - kept)).clamp_(min=0)

    def cut(self) -> None:
        """Takes the gates away, and the units that were dropped."""
        for hook in self._hooks:
            hook.remove()
        n, encoder = self._n_heads, self._encoder
        kept = tuple(KeptUnits(heads=as_mask(row[:n]), neurons=as_mask(row[n:])) for row in self.state["kept"])
        encoder.config = encoder.config.model_copy(update={"kept": kept})
        for layer, units in zip(encoder.layers, kept, strict=True):
            prune_layer(layer, units)
