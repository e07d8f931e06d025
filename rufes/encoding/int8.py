"""The merged encoder as a fused int8 graph for ONNX Runtime.

A few channels reach the linear layers up to 35 times larger than the rest, and would leave the rest only a
few of the 256 levels. Each is divided down, by peaks measured on training text, and its weights multiplied up.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from rufes.encoding.layout import Indices
from rufes.encoding.transformer import Transformer

_LARGEST_WEIGHT = 63
"""Seven bits: processors without VNNI add two products in 16 bits, which eight-bit weights would overflow."""
_SMOOTHING = 0.5
_CONTRIB = "com.microsoft"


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


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                array = value.detach().numpy() if isinstance(value, Tensor) else value
                self.constants.append(numpy_helper.from_array(array, value := f"constant{len(self.constants)}"))
            names.append(value)
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, states: str, layers: list[Any], peaks: Tensor) -> str:
        weight, bias = torch.cat([layer.weight for layer in layers]), torch.cat([layer.bias for layer in layers])
        divisor = (peaks / peaks.median().clamp(min=1e-6)).clamp(min=1) ** _SMOOTHING
        weight = weight * divisor
        scale = weight.abs().amax(1).clamp(min=1e-8) / _LARGEST_WEIGHT
        whole = (weight / scale[:, None]).round().to(torch.int8).T.contiguous()
        smoothed = self.add("Mul", states, 1 / divisor)
        return self.add("DynamicQuantizeMatMul", smoothed, whole, scale, "", bias, domain=_CONTRIB)

    def add_and_norm(self, states: str, residual: str, norm: nn.LayerNorm) -> str:
        return self.add(
            "LayerNormalization", self.add("Add", states, residual), norm.weight, norm.bias, epsilon=norm.eps
        )


@torch.no_grad()
def build_graph(encoder: Transformer, peaks: Mapping[str, Tensor]) -> bytes:
    """A model from one window's `ids` [1, n] to its states [1, n, width]. The adapters must be merged."""
    graph = _Graph()
    embeddings = encoder.base.embeddings
    first_position = getattr(embeddings, "padding_idx", -1) + 1
    places = embeddings.position_embeddings.weight[first_position:] + embeddings.token_type_embeddings.weight[0]
    words = graph.add("Cast", graph.add("Gather", embeddings.word_embeddings.weight.half(), "ids"), to=1)
    positions = graph.add("Slice", places, np.array([0]), graph.add("Shape", "ids", start=1))
    states = graph.add_and_norm(words, positions, embeddings.LayerNorm)
    for n, layer in enumerate(encoder.layers):
        own = layer.attention.self
        packed = graph.linear(states, [own.query, own.key, own.value], peaks[f"{n}.attention"])
        parts = [f"{name}{n}" for name in ("query", "key", "value")]
        graph.nodes.append(helper.make_node("Split", [packed], parts, axis=2, num_outputs=3))
        n_heads = len(own.query.weight) // own.attention_head_size
        attended = graph.add("MultiHeadAttention", *parts, num_heads=n_heads, domain=_CONTRIB)
        mixed = graph.linear(attended, [layer.attention.output.dense], peaks[f"{n}.mixing"])
        states = graph.add_and_norm(mixed, states, layer.attention.output.LayerNorm)
        expanded = graph.add("Gelu", graph.linear(states, [layer.intermediate.dense], peaks[f"{n}.expansion"]))
        contracted = graph.linear(expanded, [layer.output.dense], peaks[f"{n}.contraction"])
        states = graph.add_and_norm(contracted, states, layer.output.LayerNorm)
    inputs = [helper.make_tensor_value_info("ids", onnx.TensorProto.INT64, [1, "n"])]
    outputs = [helper.make_tensor_value_info(states, onnx.TensorProto.FLOAT, [1, "n", encoder.width])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=9,
    )
    serialised: bytes = model.SerializeToString()
    return serialised
