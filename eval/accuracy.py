"""The default pipeline's scores: on each test set, unquantised, with stages off, by kind and by top-level type."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import typer

import rufes
from eval.report import gold_documents, show
from rufes.document import KINDS
from rufes.formats.config_file import pipeline_config
from rufes.scoring.scores import HEADLINE

WIKIEVENTS_TYPES = {"PER", "ORG", "GPE", "LOC", "FAC", "VEH", "WEA"}


def headline(system: Iterable[rufes.Document], gold: Iterable[rufes.Document]) -> list[float]:
    scores = rufes.score(system, gold, filters=["complete"])
    return [scores[name] for name in HEADLINE]


def _top_level_only(document: rufes.Document) -> rufes.Document:
    cut = (replace(m, types=tuple(WIKIEVENTS_TYPES.intersection(m.types))) for m in document.mentions)
    return document.with_mentions(mention for mention in cut if mention.types)


def main(data: Path, model: Path | None = None) -> None:
    dev, apart, wikievents = (
        gold_documents(data / name) for name in ("finenews/dev", "finenews/dev-clitics-apart", "wikievents-dev")
    )
    pipeline = rufes.load(model=model)
    found = list(pipeline.pipe(dev))
    rows = [
        ["finenews dev", *headline(found, dev)],
        ["dev, clitics apart", *headline(pipeline.pipe(apart), apart)],
        ["dev, fp32", *headline(rufes.load(model=model, runtime={"precision": "fp32"}).pipe(dev), dev)],
        ["wikievents-dev", *headline(map(_top_level_only, pipeline.pipe(wikievents)), wikievents)[:4], "", ""],
    ]
    show(["data", *HEADLINE], rows)
    scores = rufes.score(found, dev)
    intervals = scores.intervals()
    show(["data", *HEADLINE], [["dev, 95% interval", *("{:.3f} to {:.3f}".format(*intervals[m]) for m in HEADLINE)]])

    def without(stage: str) -> list[object]:
        config = pipeline_config(stages=[name for name in pipeline.config.stages if name != stage])
        return [stage, *headline(rufes.Pipeline(config, pipeline.engine, pipeline.ontology).pipe(dev), dev)]

    show(["stage off", *HEADLINE], map(without, pipeline.config.stages[1:]))
    show(["kind", *HEADLINE], ([kind, *(scores[f"{kind}:{name}"] for name in HEADLINE)] for kind in KINDS))
    tops = sorted((row for row in scores.types.scores() if "." not in row.type), key=lambda row: -row.n_gold)
    show(["type", "gold", "system", "precision", "recall", "F1"], tops)


if __name__ == "__main__":
    typer.run(main)
