"""The pretrained encoder in torch, with its adapters. The only module that imports transformers and peft."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
import transformers
from peft import LoraConfig, get_peft_model
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from rufes.config import EncoderConfig, ModelConfig
from rufes.encoding.hub import locate_encoder
from rufes.encoding.layout import Indices
from rufes.encoding.pruning import prune_layer
from rufes.encoding.routing import Routing
from rufes.errors import RufesError


def load_tokenizer(name: str) -> Tokenizer:
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(locate_encoder(name))
    return Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())


class Transformer(nn.Module):
    """A BERT-family encoder, split into frozen lower layers and tuned upper ones."""

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.base = _load_base(config)
        self.width: int = self.base.config.hidden_size
        for layer, kept in zip(self.layers, config.kept):
            prune_layer(layer, kept)
        n_neurons = [layer.output.dense.in_features for layer in self.layers]
        self.routing = Routing(config.n_groups, self.base.config.vocab_size, n_neurons)
        self.base.requires_grad_(False)
        if config.adapter_rank is None:
            self.base.embeddings.requires_grad_(config.n_frozen_layers == 0)
            self.layers[config.n_frozen_layers :].requires_grad_(True)
            return
        tuned = {id(module) for module in self.layers[config.n_frozen_layers :].modules()}
        targets = [name for name, m in self.base.named_modules() if isinstance(m, nn.Linear) and id(m) in tuned]
        adapters = LoraConfig(r=config.adapter_rank, lora_alpha=config.adapter_alpha, target_modules=targets)
        # peft changes `base` in place; the wrapper is kept, outside the module tree, only to merge.
        self._merge = get_peft_model(self.base, adapters).merge_and_unload
        for weight in self.layers[config.n_frozen_layers :].parameters() if config.kept else ():
            weight.requires_grad |= weight.ndim == 1

    @property
    def layers(self) -> Any:
        return self.base.encoder.layer

    def tuned_weights(self) -> dict[str, Tensor]:
        tuned = {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}
        return tuned | (self.routing.state_dict(prefix="routing.") if self.config.n_groups > 1 else {})

    def load_tuned_weights(self, weights: Mapping[str, Tensor]) -> None:
        shapes = {name: weight.shape for name, weight in self.tuned_weights().items()}
        if shapes != {name: weight.shape for name, weight in weights.items()}:
            raise RufesError(
                f"The model's weights do not fit the encoder {self.config.name}. "
                "Use the encoder that the model was trained on."
            )
        self.load_state_dict(weights, strict=False)

    def merge_adapters(self) -> None:
        """Folds the adapters into the base weights, for inference."""
        if self.config.adapter_rank is not None:
            self._merge()

    def lower(self, windows: Sequence[Indices]) -> list[Tensor]:
        """Subword ids to the states [n_subwords, width] above the frozen layers."""
        return self._read(windows, slice(self.config.n_frozen_layers))

    def upper(self, lower: Sequence[Tensor]) -> list[Tensor]:
        """The states above the frozen layers to the final ones."""
        padded = pad_sequence(list(lower), batch_first=True)
        return self._run(slice(self.config.n_frozen_layers, None), padded, [len(states) for states in lower])

    def forward(self, windows: Sequence[Indices]) -> list[Tensor]:
        return self._read(windows, slice(None))

    def _read(self, windows: Sequence[Indices], layers: slice) -> list[Tensor]:
        ids = [torch.as_tensor(window, device=self.base.device) for window in windows]
        padded = pad_sequence(ids, batch_first=True, padding_value=self.base.config.pad_token_id or 0)
        groups = self.routing.group_of[padded] if self.config.n_groups > 1 else None
        return self._run(layers, self.base.embeddings(input_ids=padded), [len(w) for w in windows], groups)

    def _run(self, layers: slice, states: Tensor, lengths: list[int], groups: Tensor | None = None) -> list[Tensor]:
        mask = None
        if len(set(lengths)) > 1:
            mask = torch.arange(states.shape[1]) < torch.tensor(lengths)[:, None, None, None]
            mask = mask.to(states.device)
        for layer, share in list(zip(self.layers, self.routing.shares, strict=True))[layers]:
            states = layer.attention(states, attention_mask=mask)[0]
            activations = layer.intermediate(states)
            states = layer.output(activations if groups is None else share(activations, groups), states)
        return [row[:length] for row, length in zip(states, lengths, strict=True)]


def phrase_states(phrases: Sequence[str], config: ModelConfig) -> Tensor:
    """[n_phrases, width] the mean state of each phrase's subwords, read alone by the untuned lower layers."""
    name, n_layers, window = config.encoder.name, config.retyper.n_label_layers, config.encoder.window
    encoder = Transformer(EncoderConfig(name=name, n_layers=n_layers, window=window, adapter_rank=None)).eval()
    subwords = load_tokenizer(name).encode_batch([f" {phrase}" for phrase in phrases])
    windows = [np.array(phrase.ids) for phrase in subwords]
    order = sorted(range(len(windows)), key=lambda i: len(windows[i]))
    vectors = torch.empty(len(windows), encoder.width)
    with torch.no_grad():
        for batch in (order[start : start + 128] for start in range(0, len(order), 128)):
            for i, states in zip(batch, encoder([windows[i] for i in batch]), strict=True):
                vectors[i] = (states[1:-1] if len(states) > 2 else states).mean(0)
    return vectors


def _load_base(config: EncoderConfig) -> Any:
    folder = locate_encoder(config.name)
    # The load report lists the unused pooler and language-model head, which is as it should be.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    settings: Any = transformers.AutoConfig.from_pretrained(folder)
    settings.num_hidden_layers = min(config.n_layers or settings.num_hidden_layers, settings.num_hidden_layers)
    settings.hidden_dropout_prob = config.dropout
    settings.attention_probs_dropout_prob = 0.0  # It would rule out the fused attention kernel on a CPU.
    base: Any = transformers.AutoModel.from_pretrained(folder, config=settings, dtype=torch.float32)
    if not hasattr(getattr(base, "encoder", None), "layer") or base.config._attn_implementation != "sdpa":
        raise RufesError(f"{config.name} is not built like BERT. Choose a BERT, RoBERTa or XLM-RoBERTa model.")
    if config.n_frozen_layers >= settings.num_hidden_layers:
        raise RufesError(
            f"{config.name} has {settings.num_hidden_layers} layers, which leaves none to train. "
            "Lower model.encoder.n_frozen_layers."
        )
    if config.window + 2 + getattr(base.embeddings, "padding_idx", -1) + 1 > settings.max_position_embeddings:
        raise RufesError(f"{config.name} cannot read {config.window} subwords at once. Lower model.encoder.window.")
    base.pooler = None
    return base
