"""The pipeline's and training's settings, from their defaults, a user's file and single options."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rufes.config import PipelineConfig, TrainingConfig
from rufes.formats.settings_file import check, load_yaml, overlay, read_settings

Config = str | os.PathLike[str] | Mapping[str, Any] | None
_PACKAGE = Path(__file__).parents[1]
# A wheel holds the repository's one copy inside the package.
DEFAULT_PIPELINE = next(p for p in (_PACKAGE / "data/pipeline.yaml", _PACKAGE.parent / "pipeline.yaml") if p.exists())


def pipeline_config(config: Config = None, **options: Any) -> PipelineConfig:
    """pipeline.yaml, under `config`, under the `options` that are not None. Paths come out absolute."""
    settings = load_yaml(DEFAULT_PIPELINE)
    if isinstance(config, Mapping):
        settings = overlay(settings, config)
    elif config is not None:
        settings = _anchored(read_settings(Path(config), PipelineConfig, settings), Path(config).parent).model_dump()
    options = _given(options)
    options["rules"] = [*_as_list(settings["rules"]), *_as_list(options.get("rules"))]
    return _anchored(check(overlay(settings, options), PipelineConfig, "The settings"), Path())


def training_config(path: Path | None, *, from_trained: bool = False) -> TrainingConfig:
    """A trained model gets lower rates by default, or a few documents would undo what it knows."""
    defaults = TrainingConfig(encoder_rate=3e-5, head_rate=1.5e-4) if from_trained else TrainingConfig()
    if path is None:
        return defaults
    config = read_settings(path, TrainingConfig, defaults.model_dump())
    encoder = config.model.encoder.model_copy(update={"name": _encoder(config.model.encoder.name, path.parent)})
    model = config.model.model_copy(update={"encoder": encoder})
    return config.model_copy(update={"model": model, "ontology": _absolute(config.ontology, path.parent)})


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {k: _given(v) if isinstance(v, Mapping) else v for k, v in options.items() if v is not None}


def _as_list(paths: Any) -> list[Any]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())


def _anchored(config: PipelineConfig, folder: Path) -> PipelineConfig:
    return config.model_copy(
        update={
            "model": _absolute(config.model, folder),
            "ontology": _absolute(config.ontology, folder),
            "encoder": config.encoder and _encoder(config.encoder, folder),
            "rules": tuple(_absolute(path, folder) for path in config.rules),
            "ultrafine": config.ultrafine.model_copy(update={"labels": _absolute(config.ultrafine.labels, folder)}),
        }
    )


def _absolute(path: Path | None, folder: Path) -> Path | None:
    return path and (folder / path.expanduser()).absolute()


def _encoder(name: str, folder: Path) -> str:
    path = (folder / Path(name).expanduser()).absolute()
    return str(path) if path.is_dir() else name
