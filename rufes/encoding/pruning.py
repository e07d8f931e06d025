"""Cuts attention heads and feed-forward neurons out of a BERT-family layer."""

from typing import Any

import torch
from torch import Tensor, nn

from rufes.config import KeptUnits


def as_mask(flags: Tensor) -> str:
    """Flags as a hexadecimal number, whose lowest bit is the first unit."""
    return f"{sum(1 << i for i in flags.nonzero()[:, 0].tolist()):x}"


def prune_layer(layer: Any, kept: KeptUnits) -> None:
    """Keeps only the `kept` units of a whole layer, and of its adapters if it has them."""
    own = layer.attention.self
    channels = torch.arange(own.query.out_features)
    heads = channels[_flags(kept.heads, own.num_attention_heads)[channels // own.attention_head_size]]
    neurons = _flags(kept.neurons, layer.intermediate.dense.out_features).nonzero()[:, 0]
    for writers, reader, index in (
        ((own.query, own.key, own.value), layer.attention.output.dense, heads),
        ((layer.intermediate.dense,), layer.output.dense, neurons),
    ):
        for writer in writers:
            _select(writer, 0, index)
        _select(reader, 1, index)


def _flags(mask: str, n_units: int) -> Tensor:
    bits = int(mask, 16)
    return torch.tensor([bool(bits >> i & 1) for i in range(n_units)])


def _select(linear: Any, dim: int, index: Tensor) -> None:
    """Keeps some of a linear layer's outputs (`dim` 0) or inputs (1)."""
    unaffected = "lora_B" if dim else "lora_A"
    for name, weight in list(linear.named_parameters()):
        if weight.ndim > dim and unaffected not in name:
            owner, _, attribute = name.rpartition(".")
            kept = nn.Parameter(weight.detach().index_select(dim, index.to(weight.device)), weight.requires_grad)
            setattr(linear.get_submodule(owner), attribute, kept)
    setattr(linear, "in_features" if dim else "out_features", len(index))
