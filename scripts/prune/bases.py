"""Chooses the mixtures of channels that each attention head can best be narrowed to."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import torch
from torch import Tensor

from rufes.encoding.narrowing import narrow_layer
from rufes.encoding.transformer import Transformer

_RIDGE = 1e-4


def narrow(encoder: Transformer, size: int, losses: Iterable[Tensor]) -> None:
    """Keeps the directions in which both the activations and the gradients of `losses` are large.

    `losses` must be lazy, so that its passes through the encoder can be watched.
    """
    whole_size = encoder.layers[0].attention.self.attention_head_size
    moments: dict[tuple[int, str, str], Tensor] = defaultdict(float)

    def record(key: tuple[int, str, str], values: Tensor) -> None:
        heads = values.detach().flatten(0, 1).unflatten(1, (-1, whole_size))
        moments[key] += torch.einsum("nhi,nhj->hij", heads, heads).double() / len(heads)

    def watch(n: int, name: str, values: Tensor) -> None:
        record((n, name, "activation"), values)
        values.register_hook(partial(record, (n, name, "gradient")))

    hooks = []
    for n, layer in enumerate(encoder.layers):
        query, output = layer.attention.self.query, layer.attention.output.dense
        hooks.append(query.register_forward_hook(lambda _, __, queries, n=n: watch(n, "queries", queries)))
        hooks.append(output.register_forward_pre_hook(lambda _, inputs, n=n: watch(n, "values", inputs[0])))
    for loss in losses:
        loss.backward()
    for hook in hooks:
        hook.remove()
    encoder.zero_grad()

    encoder.config = encoder.config.model_copy(update={"head_size": size})
    for n, layer in enumerate(encoder.layers):
        narrow_layer(layer, size)
        own, output = layer.attention.self, layer.attention.output
        for name, pair in (("queries", (own.query, own.key)), ("values", (own.value, output.dense))):
            bases = _projection(moments[n, name, "activation"], moments[n, name, "gradient"], size)
            for narrowed, basis in zip(pair, bases, strict=True):
                narrowed.basis.data.copy_(basis)


def _projection(activation: Tensor, gradient: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """The two factors of the projection that loses least, given second moments. Their columns are of equal length."""
    root = _root(activation)
    directions = torch.linalg.svd(root @ _root(gradient)).U[..., :size]
    down, up = torch.linalg.solve(root, directions), root @ directions
    balance = (up.norm(dim=1, keepdim=True) / down.norm(dim=1, keepdim=True)).sqrt()
    return down * balance, up / balance


def _root(moment: Tensor) -> Tensor:
    values, vectors = torch.linalg.eigh(moment)
    return vectors * (values + _RIDGE * values.mean(1, keepdim=True)).sqrt()[:, None] @ vectors.mT
