"""A model made ready to run. What needs transformers is done once and cached, so a warm start never imports it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import safetensors.torch
import torch
from tokenizers import Tokenizer
from torch import Tensor

from rufes.concurrency import count_cores
from rufes.config import RuntimeSettings
from rufes.encoding.cache import cached_file
from rufes.encoding.hub import encoder_identity
from rufes.encoding.layout import Splitter
from rufes.encoding.runtimes import OnnxRuntime, Runtime, TorchRuntime, resolve_runtime
from rufes.heads import Heads
from rufes.model import PEAKS, Model
from rufes.ontology import Ontology
from rufes.version import __version__

if TYPE_CHECKING:
    from rufes.encoding.transformer import Transformer

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Engine:
    splitter: Splitter
    runtime: Runtime
    heads: Heads
    ontology: Ontology
    """The types that the heads were trained on."""
    encode_phrases: Callable[[Sequence[str]], Tensor]
    n_threads: int


def load_engine(model: Model, settings: RuntimeSettings) -> Engine:
    device, precision = resolve_runtime(settings)
    n_threads = settings.threads or count_cores()
    config = model.config
    base = __version__, encoder_identity(config.encoder.name)

    def make_tokenizer() -> bytes:
        from rufes.encoding.transformer import load_tokenizer

        serialised: str = load_tokenizer(config.encoder.name).to_str()
        return serialised.encode()

    def make_graph() -> bytes:
        from rufes.encoding.int8 import build_graph

        logger.info("Building the int8 encoder; this is done once.")
        return build_graph(_merged_encoder(model), model.weights(PEAKS))

    def encode_phrases(phrases: Sequence[str]) -> Tensor:
        def make() -> bytes:
            from rufes.encoding.transformer import phrase_states

            return safetensors.torch.save({"states": phrase_states(phrases, config)})

        key = base, config.retyper.n_label_layers, tuple(phrases)
        return safetensors.torch.load_file(cached_file("labels.safetensors", key, make))["states"]

    heads = model.heads().to(device)
    runtime: Runtime
    if precision == "int8":
        from rufes.int8_heads import quantise

        quantise(heads)
        runtime = OnnxRuntime(cached_file("encoder.onnx", (base, model.fingerprint), make_graph), n_threads)
    else:
        dtype = torch.float16 if precision == "fp16" else torch.float32
        runtime = TorchRuntime(_merged_encoder(model).to(device, dtype), n_threads)
    tokenizer = Tokenizer.from_file(str(cached_file("tokenizer.json", base, make_tokenizer)))
    return Engine(
        splitter=Splitter(tokenizer, config.encoder.window),
        runtime=runtime,
        heads=heads,
        ontology=model.ontology,
        encode_phrases=encode_phrases,
        n_threads=n_threads,
    )


def _merged_encoder(model: Model) -> Transformer:
    encoder = model.encoder()
    encoder.merge_adapters()
    return encoder.eval()
