"""The ways to run the encoder. Neither lets one document's windows affect another's."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
import torch
from torch import Tensor

from rufes.config import RuntimeSettings
from rufes.encoding.layout import Indices
from rufes.errors import InputError, RufesError

if TYPE_CHECKING:
    from rufes.encoding.transformer import Transformer

_WINDOWS_PER_GPU_BATCH = 32


class Runtime(Protocol):
    def __call__(self, windows: Sequence[Indices]) -> Iterator[Tensor]:
        """The states [n_subwords, width] of each window, in order."""


def choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    kind, _, number = name.partition(":")
    if name != "cpu" and not (
        kind == "cuda" and (number or "0").isdecimal() and int(number or 0) < torch.cuda.device_count()
    ):
        raise RufesError(f"The device {name} is not available. Use auto or cpu, or install a CUDA build of torch.")
    return torch.device(name)


def has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def resolve_runtime(settings: RuntimeSettings) -> tuple[torch.device, str]:
    device = choose_device("cpu" if settings.device == "auto" and settings.precision == "int8" else settings.device)
    fastest = "fp16" if device.type == "cuda" else "int8"
    if settings.precision not in ("auto", "fp32", fastest):
        raise RufesError(f"The precision {settings.precision} does not run on {device}. Use auto, {fastest} or fp32.")
    return device, fastest if settings.precision == "auto" else settings.precision


def single_core_pool(n_threads: int) -> ThreadPoolExecutor:
    """Threads that each keep to one core. A window to a core is faster than all cores on each window."""
    torch.get_num_threads()  # Fixes the caller's own count before the pool's threads set theirs.
    return ThreadPoolExecutor(n_threads, initializer=torch.set_num_threads, initargs=(1,))


class TorchRuntime:
    def __init__(self, encoder: Transformer, n_threads: int) -> None:
        self._encoder = encoder
        on_gpu = encoder.base.device.type == "cuda"
        self._batch_size = _WINDOWS_PER_GPU_BATCH if on_gpu else 1
        self._pool = single_core_pool(1 if on_gpu else n_threads)

    def __call__(self, windows: Sequence[Indices]) -> Iterator[Tensor]:
        batches = [windows[i : i + self._batch_size] for i in range(0, len(windows), self._batch_size)]
        return (states for batch in self._pool.map(self._encode, batches) for states in batch)

    def _encode(self, windows: Sequence[Indices]) -> list[Tensor]:
        with torch.inference_mode():
            return self._encoder.forward(windows)


def open_graph(graph: Path | bytes) -> Callable[[np.ndarray], Tensor]:
    """A function that runs a graph of one input and one output, on the thread that calls it."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Every input has its own length.
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    name = session.get_inputs()[0].name
    return lambda array: torch.from_numpy(session.run(None, {name: array})[0])


class OnnxRuntime:
    """Runs each window alone, because int8 takes its scales from all that it is given."""

    def __init__(self, graph: Path, n_threads: int) -> None:
        try:
            self._run = open_graph(graph)
        except Exception as error:  # Its exceptions share no other base class.
            raise InputError(graph, f"cannot be loaded ({error})", "Delete it, and it is built again.") from error
        self._pool = ThreadPoolExecutor(n_threads)

    def __call__(self, windows: Sequence[Indices]) -> Iterator[Tensor]:
        return self._pool.map(self._encode, windows)

    def _encode(self, window: Indices) -> Tensor:
        return self._run(window[None])[0]
