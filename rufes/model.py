"""A model is a folder: its config, ontology, tuned encoder weights, heads, int8 calibration and card."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from rufes.config import ModelConfig
from rufes.errors import InputError
from rufes.formats.files import read_bytes, replacing, writing
from rufes.formats.ontology_file import ontology_yaml, read_ontology
from rufes.formats.settings_file import read_settings
from rufes.ontology import Ontology

if TYPE_CHECKING:
    from torch import Tensor

    from rufes.encoding.transformer import Transformer
    from rufes.heads import Heads

DEFAULT_MODEL = Path(str(files("rufes") / "data" / "model"))
CONFIG, ONTOLOGY, ENCODER, HEADS, PEAKS, CARD = (
    "config.json",
    "ontology.yaml",
    "encoder.safetensors",
    "heads.safetensors",
    "peaks.safetensors",
    "README.md",
)


@dataclass(frozen=True)
class Model:
    folder: Path
    config: ModelConfig
    ontology: Ontology

    @classmethod
    def open(cls, folder: Path | None = None, encoder: str | None = None) -> Model:
        """Reads all but the weights. `encoder` names another copy of the model's base encoder."""
        folder = folder or DEFAULT_MODEL
        for name in (CONFIG, ONTOLOGY, ENCODER, HEADS, PEAKS):
            if not (folder / name).is_file():
                raise InputError(folder, f"is not a model: it has no {name}", "Give a folder that `rufes train` wrote.")
        config = read_settings(folder / CONFIG, ModelConfig)
        if encoder is not None:
            config = config.model_copy(update={"encoder": config.encoder.model_copy(update={"name": encoder})})
        return cls(folder, config, read_ontology(folder / ONTOLOGY))

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.config.model_dump_json().encode())
        for name in (ONTOLOGY, ENCODER, HEADS, PEAKS):
            digest.update(read_bytes(self.folder / name))
        return digest.hexdigest()

    def weights(self, name: str) -> dict[str, Tensor]:
        from safetensors import SafetensorError
        from safetensors.torch import load_file

        try:
            return {key: tensor.float() for key, tensor in load_file(self.folder / name).items()}
        except (SafetensorError, OSError) as error:
            raise InputError(self.folder / name, f"is damaged ({error})", "Copy the model again.") from error

    def encoder(self) -> Transformer:
        from rufes.encoding.transformer import Transformer

        encoder = Transformer(self.config.encoder)
        encoder.load_tuned_weights(self.weights(ENCODER))
        return encoder

    def heads(self) -> Heads:
        from rufes.heads import Heads

        weights = self.weights(HEADS)
        try:
            heads = Heads(self.config, len(weights["standardise.mean"]), self.ontology)
            heads.load_state_dict(weights)
        except (KeyError, RuntimeError) as error:
            cause = f"its weights do not fit its {CONFIG} and {ONTOLOGY}"
            raise InputError(self.folder, cause, "Restore them; to use other types, give --ontology.") from error
        return heads.eval()

    def save(self, tensors: Mapping[str, Mapping[str, Tensor]], card: str) -> None:
        """Writes each file of `tensors` in half precision, but for a fully tuned encoder. The config comes last."""
        from safetensors.torch import save

        for name, weights in tensors.items():
            halve = name != ENCODER or self.config.encoder.adapter_rank is not None
            with replacing(self.folder / name) as draft:
                draft.write_bytes(save({k: (w.half() if halve else w).cpu().contiguous() for k, w in weights.items()}))
        config = self.config.model_dump_json(indent=2) + "\n"
        for name, text in ((ONTOLOGY, ontology_yaml(self.ontology)), (CARD, card), (CONFIG, config)):
            with writing(self.folder / name) as stream:
                stream.write(text)
