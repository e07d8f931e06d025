"""The merged encoder as a fused int8 graph for ONNX Runtime.

A few channels reach the linear layers up to 35 times larger than the rest, and would leave the rest only a
few of the 256 levels. Each is divided down, by peaks measured on training text, and its weights multiplied up.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from rufes.encoding.graph import Graph
from rufes.encoding.layout import Indices
from rufes.encoding.transformer import Transformer

_SMOOTHING = 0.75


def _linear_inputs(layer: Any) -> dict[str, Any]:
    return {
        "attention": layer.attention.self.query,
        "mixing": layer.attention.output.dense,
        "expansion": layer.intermediate.dense,
        "contraction": layer.output.dense,
    }


def measure_peaks(encoder: Transformer, windows: Iterable[Indices]) -> dict[str, Tensor]:
    """The greatest magnitude of each channel that enters each linear layer."""
    peaks: dict[str, Tensor] = {}

    def watch(name: str, module: nn.Module) -> Any:
        def record(_: nn.Module, inputs: tuple[Tensor, ...]) -> None:
            peak = inputs[0].abs().amax((0, 1)).float().cpu()
            peaks[name] = torch.maximum(peaks.get(name, peak), peak)

        return module.register_forward_pre_hook(record)

    hooks = [watch(f"{n}.{k}", m) for n, layer in enumerate(encoder.layers) for k, m in _linear_inputs(layer).items()]
    with torch.no_grad():
        for window in windows:
            encoder.eval()([window])
    for hook in hooks:
        hook.remove()
    return peaks


@torch.no_grad()
def build_graph(encoder: Transformer, peaks: Mapping[str, Tensor]) -> bytes:
    """A model from one window's ids [1, n] to its states [1, n, width]. The adapters must be merged."""
    graph = Graph(onnx.TensorProto.INT64)

    def linear(states: str, layers: list[Any], name: str) -> str:
        weight, bias = torch.cat([layer.weight for layer in layers]), torch.cat([layer.bias for layer in layers])
        divisor = (peaks[name] / peaks[name].median().clamp(min=1e-6)).clamp(min=1) ** _SMOOTHING
        return graph.linear(graph.add("Mul", states, 1 / divisor), weight * divisor, bias)

    embeddings = encoder.base.embeddings
    first_position = getattr(embeddings, "padding_idx", -1) + 1
    places = embeddings.position_embeddings.weight[first_position:] + embeddings.token_type_embeddings.weight[0]
    words = graph.add("Cast", graph.add("Gather", embeddings.word_embeddings.weight.half(), graph.input), to=1)
    positions = graph.add("Slice", places, np.array([0]), graph.add("Shape", graph.input, start=1))
    states = graph.norm(graph.add("Add", words, positions), embeddings.LayerNorm)
    for n, layer in enumerate(encoder.layers):
        own = layer.attention.self
        packed = linear(states, [own.query, own.key, own.value], f"{n}.attention")
        attended = graph.attention(packed, len(own.query.weight) // own.attention_head_size)
        mixed = linear(attended, [layer.attention.output.dense], f"{n}.mixing")
        states = graph.norm(graph.add("Add", mixed, states), layer.attention.output.LayerNorm)
        expanded = graph.gelu(linear(states, [layer.intermediate.dense], f"{n}.expansion"))
        contracted = linear(expanded, [layer.output.dense], f"{n}.contraction")
        states = graph.norm(graph.add("Add", contracted, states), layer.output.LayerNorm)
    return graph.serialise(states)
