"""Scores the networks on the dev set as they train, through the pipeline that users run."""

from collections.abc import Sequence

from rufes.document import Document
from rufes.engine import Engine
from rufes.formats.config_file import pipeline_config
from rufes.pipeline import Pipeline
from rufes.scoring.scorer import score
from rufes.scoring.scores import HEADLINE


def dev_scores(dev: Sequence[Document], engine: Engine) -> dict[str, float]:
    if not dev:
        return {}
    pipeline = Pipeline(pipeline_config(), engine, engine.ontology)
    scores = score(pipeline.pipe(dev), map(_scorable, dev), filters=["complete"])
    return {name: scores[name] for name in HEADLINE}


def _scorable(document: Document) -> Document:
    """Noisy gold without what the scorer refuses: empty spans, and a span's second entity."""
    first = {m.span: m for m in reversed(document.mentions) if 0 <= m.start < m.end}
    return document.with_mentions(first.values())
