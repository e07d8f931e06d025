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
    """A model from one window's ids [1, n] to its states [1, n, width]. The adapters must be merged.

    Once they have their positions, the subwords are sorted by group, so that each group is one slice in every layer.
    """
    graph, n_groups = Graph(onnx.TensorProto.INT64), encoder.config.n_groups

    def linear(states: str, weight: Tensor, bias: Tensor, peak: Tensor) -> str:
        divisor = (peak / peak.median().clamp(min=1e-6)).clamp(min=1) ** _SMOOTHING
        return graph.linear(graph.add("Mul", states, 1 / divisor), weight * divisor, bias)

    def attend(states: str, n: int) -> str:
        own, mixing = encoder.layers[n].attention.self, encoder.layers[n].attention.output.dense
        parts = own.query, own.key, own.value
        weight, bias = torch.cat([part.weight for part in parts]), torch.cat([part.bias for part in parts])
        packed = linear(states, weight, bias, peaks[f"{n}.attention"])
        attended = graph.attention(packed, len(own.query.weight) // own.attention_head_size)
        return linear(attended, mixing.weight, mixing.bias, peaks[f"{n}.mixing"])

    def feed(states: str, n: int, group: int) -> str:
        share: Any = encoder.routing.shares[n]
        up, down, awake = encoder.layers[n].intermediate.dense, encoder.layers[n].output.dense, share.awake[group] > 0
        expanded = graph.gelu(linear(states, up.weight[awake], up.bias[awake], peaks[f"{n}.expansion"]))
        bias = down(share.resting[group] * ~awake)
        return linear(expanded, down.weight[:, awake], bias, peaks[f"{n}.contraction"][awake])

    groups = graph.add("Gather", encoder.routing.group_of, graph.add("Squeeze", graph.input, np.array([0])))
    members = graph.add("Gather", np.eye(n_groups, dtype=np.int64), groups)
    sizes, order = graph.add("ReduceSum", members, np.array([0]), keepdims=0), graph.argsort(groups)
    states = graph.add("Gather", _embed(graph, encoder.base.embeddings), order, axis=1)
    for n, layer in enumerate(encoder.layers):
        states = graph.norm(graph.add("Add", attend(states, n), states), layer.attention.output.LayerNorm)
        slices = graph.add_with_outputs(n_groups, "Split", states, sizes, axis=1)
        fed = graph.add("Concat", *(feed(part, n, group) for group, part in enumerate(slices)), axis=1)
        states = graph.norm(graph.add("Add", fed, states), layer.output.LayerNorm)
    return graph.serialise(graph.add("Gather", states, graph.argsort(order), axis=1))


def _embed(graph: Graph, embeddings: Any) -> str:
    first_position = getattr(embeddings, "padding_idx", -1) + 1
    places = embeddings.position_embeddings.weight[first_position:] + embeddings.token_type_embeddings.weight[0]
    words = graph.add("Cast", graph.add("Gather", embeddings.word_embeddings.weight.half(), graph.input), to=1)
    positions = graph.add("Slice", places, np.array([0]), graph.add("Shape", graph.input, start=1))
    return graph.norm(graph.add("Add", words, positions), embeddings.LayerNorm)
