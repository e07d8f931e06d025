"""Scores the networks on the dev set as they train, through the pipeline that users run."""

from collections.abc import Sequence

from rufes.config import LossWeights
from rufes.document import Document
from rufes.engine import Engine
from rufes.formats.config_file import pipeline_config
from rufes.pipeline import Pipeline
from rufes.scoring.scorer import score
from rufes.scoring.scores import HEADLINE

_SHIFTS = (0, 1, -1, 2)


def dev_scores(dev: Sequence[Document], engine: Engine, losses: LossWeights) -> dict[str, float]:
    if not dev:
        return {}
    weights = {"retyper": losses.mention_types, "coref": losses.antecedents, "entity_types": losses.entity_types}
    trained = [stage for stage in pipeline_config().stages if weights.get(stage, 1)]
    pipeline = Pipeline(pipeline_config(stages=trained), engine, engine.ontology)
    scores = score(pipeline.pipe(dev), map(_scorable, dev), filters=["complete"])
    return {name: scores[name] for name in HEADLINE}


def calibrate_tagger(dev: Sequence[Document], engine: Engine, losses: LossWeights) -> dict[str, float]:
    """Shifts the tagger's readiness to find a mention to what does best on dev, and gives the scores there.

    A long run leaves it too sure of mentions, and a short one too doubtful.
    """
    outside = engine.heads.tagger.heads["kind"].emit.bias.data[:1]
    trained, results = outside.clone(), {}
    for shift in _SHIFTS:
        outside.copy_(trained + shift)
        results[shift] = dev_scores(dev, engine, losses)
    best = max(results, key=lambda shift: sum(results[shift].values()))
    outside.copy_(trained + best)
    return results[best]


def _scorable(document: Document) -> Document:
    """Noisy gold without what the scorer refuses: empty spans, and a span's second entity."""
    first = {m.span: m for m in reversed(document.mentions) if 0 <= m.start < m.end}
    return document.with_mentions(first.values())
