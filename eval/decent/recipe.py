"""The settings of a DECENT run."""

from pydantic import PositiveFloat, PositiveInt

from rufes.config import EncoderConfig, FormatVersion, Settings, Share


class Recipe(Settings):
    """eval/recipes/decent.yaml says what each setting means."""

    format: FormatVersion
    encoder: EncoderConfig
    hidden_width: PositiveInt | None
    dropout: Share
    n_epochs: PositiveInt
    batch_size: PositiveInt
    encoder_rate: PositiveFloat
    head_rate: PositiveFloat
    n_negatives: PositiveInt
    cross_attention: bool
    unseen_negatives: bool
    shared_labels: bool
    frozen_labels: bool = False
    pooled_mention: bool = False
    output_rate: PositiveFloat | None = None
