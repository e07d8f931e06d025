"""Narrows the attention heads of a BERT-family layer: each head works in a few learnt mixtures of its channels."""

from typing import Any

import torch
from torch import Tensor, nn


class Narrowed(nn.Module):
    """A linear layer that writes to narrow heads or, if `reads`, reads from them."""

    def __init__(self, whole: Any, basis: Tensor, *, reads: bool) -> None:
        """`basis` is [n_heads, whole size, narrow size]."""
        super().__init__()
        self.whole = whole
        self.basis = nn.Parameter(basis.clone())
        self._reads = reads

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = (
            self.whole(_mix(states, self.basis.mT)) if self._reads else _mix(self.whole(states), self.basis)
        )
        return result

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        """One smaller layer that computes the same. Any adapters must be merged already."""
        weight, bias = self.whole.weight, self.whole.bias
        if self._reads:
            weight = _mix(weight, self.basis)
        else:
            weight, bias = _mix(weight.T, self.basis).T, _mix(bias, self.basis)
        linear = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
        linear.load_state_dict({"weight": weight.contiguous(), "bias": bias}, assign=True)
        return linear


def _mix(channels: Tensor, basis: Tensor) -> Tensor:
    return torch.einsum("...hc,hcn->...hn", channels.unflatten(-1, basis.shape[:2]), basis).flatten(-2)


def narrow_layer(layer: Any, size: int) -> None:
    """Gives each head `size` channels. They start as its first ones."""
    own, output = layer.attention.self, layer.attention.output
    n_heads = own.query.weight.shape[0] // own.attention_head_size
    basis = torch.eye(own.attention_head_size, size, device=own.query.weight.device).repeat(n_heads, 1, 1)
    own.query, own.key, own.value = (Narrowed(linear, basis, reads=False) for linear in (own.query, own.key, own.value))
    output.dense = Narrowed(output.dense, basis, reads=True)
    own.attention_head_size = size


def merge_narrowed(encoder: nn.Module) -> None:
    for name, module in list(encoder.named_modules()):
        if isinstance(module, Narrowed):
            encoder.set_submodule(name, module.merged())
