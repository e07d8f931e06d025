"""Builds ONNX graphs whose linear layers run in int8."""

from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

_LARGEST_PAIR = 127
"""Processors without VNNI add two neighbouring products in 16 bits. With rounding, 255 times this just fits."""
_CONTRIB = "com.microsoft"


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, input_type: int = onnx.TensorProto.FLOAT) -> None:
        self.input = "input"
        self._input_type = input_type
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor | np.ndarray, **attributes: Any) -> str:
        return self.add_with_outputs(1, operator, *inputs, **attributes)[0]

    def add_with_outputs(self, n: int, operator: str, *inputs: str | Tensor | np.ndarray, **options: Any) -> list[str]:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                array = value.detach().numpy() if isinstance(value, Tensor) else value
                self._constants.append(numpy_helper.from_array(array, value := f"constant{len(self._constants)}"))
            names.append(value)
        outputs = [f"{operator}{len(self._nodes)}.{i}" for i in range(n)]
        self._nodes.append(helper.make_node(operator, names, outputs, **options))
        return outputs

    def linear(self, states: str, weight: Tensor, bias: Tensor | None) -> str:
        pairs = functional.pad(weight, (0, weight.shape[1] % 2)).unflatten(1, (-1, 2)).sum(2)
        scale = torch.cat([weight, pairs], dim=1).abs().amax(1).clamp(min=1e-8) / _LARGEST_PAIR
        whole = (weight / scale[:, None]).round().to(torch.int8).T.contiguous()
        return self.add(
            "DynamicQuantizeMatMul", states, whole, scale, "", "" if bias is None else bias, domain=_CONTRIB
        )

    def attention(self, packed: str, n_heads: int) -> str:
        """`packed` [1, n, 3 * width] holds the queries, the keys and the values."""
        parts = self.add_with_outputs(3, "Split", packed, axis=2, num_outputs=3)
        return self.add("MultiHeadAttention", *parts, num_heads=n_heads, domain=_CONTRIB)

    def argsort(self, values: str) -> str:
        """Of a vector. Equal values keep their order."""
        return self.add_with_outputs(2, "TopK", values, self.add("Shape", values), largest=0)[1]

    def gelu(self, states: str) -> str:
        """The tanh form: it is faster, and its error is far below int8's."""
        return self.add("FastGelu", states, domain=_CONTRIB)

    def norm(self, states: str, norm: nn.LayerNorm) -> str:
        return self.add("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def serialise(self, output: str) -> bytes:
        inputs = [helper.make_tensor_value_info(self.input, self._input_type, None)]
        outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)]
        model = helper.make_model(
            helper.make_graph(self._nodes, "rufes", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIB, 1)],
            ir_version=9,
        )
        serialised: bytes = model.SerializeToString()
        return serialised
