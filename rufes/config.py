"""The settings of a model, of training and of the pipeline. Unknown keys are refused."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

Share = Annotated[float, Field(ge=0, le=1)]
TaggerHead = Literal["kind", "level1", "level2", "level3"]
StageName = Literal["tagger", "retyper", "consistency", "coref", "entity_types"]
FormatVersion = Annotated[int, Field(ge=1, le=1)]
OneOrMany = BeforeValidator(lambda value: () if value is None else [value] if isinstance(value, str) else value)
Mask = Annotated[str, Field(pattern=r"^[1-9a-f][0-9a-f]*$")]
Texts = Annotated[tuple[str, ...], OneOrMany]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class KeptUnits(Settings):
    """What pruning left of one layer. Each is a hexadecimal number whose lowest bit is the first unit."""

    heads: Mask
    neurons: Mask


class EncoderConfig(Settings):
    name: str = "FacebookAI/roberta-base"
    """A BERT-family model on the Hugging Face hub, or a folder that holds one."""
    n_layers: PositiveInt | None = None
    """Keep only this many layers, counted from the bottom."""
    n_frozen_layers: NonNegativeInt = 0
    """Bottom layers that training leaves alone, and so runs only once."""
    adapter_rank: PositiveInt | None = 32
    """The rank of the low-rank adapters; null fine-tunes the layers themselves."""
    adapter_alpha: PositiveFloat = 48
    window: Annotated[int, Field(ge=16)] = 510
    """The most subwords that the encoder reads at once."""
    dropout: Share = 0.1
    kept: tuple[KeptUnits, ...] = ()
    """For each layer of a pruned encoder, whose biases and norms are then tuned beside its adapters."""
    n_groups: PositiveInt = 1
    """Groups of subwords that each use only some of the neurons. `scripts.prune` chooses them."""

    @model_validator(mode="after")
    def _groups_reach_every_layer(self) -> EncoderConfig:
        if self.n_groups > 1 and self.n_frozen_layers:
            raise ValueError("an encoder with groups has no frozen layers. Set n_frozen_layers to 0.")
        return self


class TaggerConfig(Settings):
    n_layers: PositiveInt = 2
    width: PositiveInt = 256
    n_heads: PositiveInt = 4
    residual: bool = True
    """Whether the heads see the encoder's states beside the stack's."""
    crf: tuple[TaggerHead, ...] = ("kind", "level1")
    """The heads that are CRFs; the others are softmaxes."""
    dropout: Share = 0.1

    @model_validator(mode="after")
    def _heads_divide_width(self) -> TaggerConfig:
        if self.width % self.n_heads:
            raise ValueError(f"a width of {self.width} does not divide into {self.n_heads} heads. Change either.")
        return self


class RetyperConfig(Settings):
    width: PositiveInt = 256
    n_label_layers: PositiveInt = 4
    """How many layers of the untuned encoder read the labels."""
    dropout: Share = 0.2


class CorefConfig(Settings):
    width: PositiveInt = 256
    pair_width: PositiveInt = 192
    dropout: Share = 0.3


class ModelConfig(Settings):
    format: FormatVersion = 1
    encoder: EncoderConfig = EncoderConfig()
    tagger: TaggerConfig = TaggerConfig()
    retyper: RetyperConfig = RetyperConfig()
    coref: CorefConfig = CorefConfig()


class LossWeights(Settings):
    kind: float = 1.5
    levels: float = 0.3
    mention_types: float = 0.2
    entity_types: float = 0.4
    ultrafine: float = 0.15
    antecedents: float = 1.0
    pairs: float = 0.1


class TrainingConfig(Settings):
    format: FormatVersion = 1
    model: ModelConfig = ModelConfig(encoder=EncoderConfig(n_layers=10, n_frozen_layers=4))
    ontology: Path | None = None
    seed: NonNegativeInt = 1
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    n_epochs: PositiveInt = 5
    encoder_rate: PositiveFloat = 6e-4
    head_rate: PositiveFloat = 6e-4
    warmup: Share = 0.04
    weight_decay: float = 0.05
    max_gradient_norm: PositiveFloat = 5.0
    losses: LossWeights = LossWeights()
    ultrafine_share: Share = 0.5
    """The share of the ultrafine examples that each epoch draws."""
    short_window_share: Share = 0.0
    """The share of documents that are read in short windows, so that links between windows are learnt."""
    checkpoint_steps: PositiveInt = 100
    data_note: str = ""
    """What the model card says of the training data and its terms."""


# The pipeline's settings have no defaults here: pipeline.yaml holds them, with their meanings.


class RuntimeSettings(Settings):
    device: Annotated[str, Field(pattern=r"^(auto|cpu|cuda(:\d+)?)$")]
    precision: Literal["auto", "int8", "fp16", "fp32"]
    threads: PositiveInt | None


class TaggerSettings(Settings):
    mention_bias: float


class RetyperSettings(Settings):
    weight: Share
    shortlist: PositiveInt


class CorefSettings(Settings):
    backend: Literal["native", "fastcoref"]
    fastcoref_model: str
    link_bias: float
    agreement: Annotated[float, Field(ge=0)]


class EntityTypeSettings(Settings):
    weight: Share
    pronoun_weight: PositiveFloat


class UltrafineSettings(Settings):
    enabled: bool
    labels: Path | None
    threshold: Share
    shortlist: PositiveInt


class PipelineConfig(Settings):
    format: FormatVersion
    model: Path | None
    encoder: str | None
    ontology: Path | None
    rules: Annotated[tuple[Path, ...], OneOrMany]
    runtime: RuntimeSettings
    stages: tuple[StageName, ...]
    tagger: TaggerSettings
    retyper: RetyperSettings
    coref: CorefSettings
    entity_types: EntityTypeSettings
    type_threshold: Annotated[float, Field(gt=0.02, le=1)]
    ultrafine: UltrafineSettings

    @field_validator("stages")
    @classmethod
    def _has_tagger(cls, stages: tuple[StageName, ...]) -> tuple[StageName, ...]:
        if "tagger" not in stages:
            raise ValueError("the tagger cannot be switched off. Add it to the list.")
        return stages
