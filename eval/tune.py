"""Dev scores as each of pipeline.yaml's thresholds is varied alone. The encoder runs once."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import typer

import rufes
from eval.accuracy import headline
from eval.report import gold_documents, show
from rufes.formats.config_file import pipeline_config
from rufes.scoring.scores import HEADLINE

SWEEPS = {
    "tagger.mention_bias": [-1.0, 0.0, 1.0],
    "coref.link_bias": [-1.5, -1.0, -0.5, 0.0],
    "coref.agreement": [0.5, 1.0, 1.5],
    "retyper.weight": [0.4, 0.6, 0.8],
    "retyper.shortlist": [4, 16],
    "entity_types.weight": [0.25, 0.5, 0.75],
    "type_threshold": [0.3, 0.4, 0.5],
}


def main(data: Path, config: Path | None = None) -> None:
    dev = gold_documents(data / "finenews/dev")
    loaded = rufes.load(config)
    encode = cache(lambda ids: next(loaded.engine.runtime([np.array(ids)])))
    engine = replace(loaded.engine, runtime=lambda windows: (encode(tuple(window)) for window in windows))

    def row(key: str, value: float) -> list[object]:
        setting: Any = value
        for part in reversed(key.split(".")):
            setting = {part: setting}
        pipeline = rufes.Pipeline(pipeline_config(config, **setting), engine, loaded.ontology)
        return [key, value, *headline(pipeline.pipe(dev), dev)]

    show(["setting", "value", *HEADLINE], (row(key, value) for key, values in SWEEPS.items() for value in values))


if __name__ == "__main__":
    typer.run(main)
