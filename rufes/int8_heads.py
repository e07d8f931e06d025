"""Moves the heads' costliest layers to int8 on ONNX Runtime. Those that give final scores stay exact."""

from typing import Any

import torch
from torch import Tensor, nn

from rufes.encoding.graph import Graph
from rufes.encoding.runtimes import open_graph
from rufes.heads import Heads

_LINEAR_LAYERS = (
    "tagger.narrow",
    "retyper.span.project.1",
    "retyper.word",
    "retyper.mention_block.feed.0",
    "retyper.mention_block.feed.3",
    "retyper.entity",
    "retyper.entity_block.feed.0",
    "retyper.entity_block.feed.3",
    "retyper.cross_attention.query",
    "retyper.cross_attention.pair",
    "coref.span.project.1",
    "coref.roles",
    "coref.direct",
    "coref.product",
    "coref.output.1",
)


class _Compiled(nn.Module):
    def __init__(self, graph: bytes) -> None:
        super().__init__()
        self._run = open_graph(graph)

    def forward(self, values: Tensor) -> Tensor:
        return self._run(values.numpy())


@torch.no_grad()
def quantise(heads: Heads) -> None:
    """Changes `heads` in place. They can then run only on a CPU, without gradients."""
    for name in _LINEAR_LAYERS:
        heads.set_submodule(name, _Compiled(_linear_graph(heads.get_submodule(name))))
    heads.tagger.stack = nn.ModuleList(_Compiled(_transformer_graph(layer)) for layer in heads.tagger.stack)


def _linear_graph(layer: Any) -> bytes:
    graph = Graph()
    return graph.serialise(graph.linear(graph.input, layer.weight, layer.bias))


def _transformer_graph(layer: Any) -> bytes:
    graph, own = Graph(), layer.self_attn
    packed = graph.linear(graph.norm(graph.input, layer.norm1), own.in_proj_weight, own.in_proj_bias)
    mixed = graph.linear(graph.attention(packed, own.num_heads), own.out_proj.weight, own.out_proj.bias)
    states = graph.add("Add", graph.input, mixed)
    expanded = graph.linear(graph.norm(states, layer.norm2), layer.linear1.weight, layer.linear1.bias)
    contracted = graph.linear(graph.gelu(expanded), layer.linear2.weight, layer.linear2.bias)
    return graph.serialise(graph.add("Add", states, contracted))
