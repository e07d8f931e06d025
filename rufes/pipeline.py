"""Builds the stages that the config lists, and streams documents through them."""

import logging
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import torch

from rufes.concurrency import in_order
from rufes.config import PipelineConfig
from rufes.consistency import make_consistent
from rufes.coref.stage import CorefStage
from rufes.document import Document, Mention, Span
from rufes.encoding.runtimes import single_core_pool
from rufes.encoding.states import Encoding
from rufes.engine import Engine, load_engine
from rufes.errors import RufesError
from rufes.feedback.rule_file import read_rules
from rufes.feedback.ruleset import RuleSet
from rufes.formats.config_file import Config, pipeline_config
from rufes.formats.ontology_file import read_ontology
from rufes.formats.text import from_text
from rufes.formats.ufet import read_vocabulary
from rufes.model import Model
from rufes.ontology import Ontology
from rufes.retyping.labels import LabelSet
from rufes.retyping.scorer import LabelScorer
from rufes.retyping.stages import EntityTypeStage, RetyperStage, TypeMixer, UltrafineStage
from rufes.tagging.stage import TaggerStage

logger = logging.getLogger(__name__)

File = str | os.PathLike[str]
Stage = Callable[[Document, Encoding], Document]
DEFAULT_VOCABULARY = Path(str(files("rufes") / "data" / "vocabulary.txt"))


class Pipeline:
    """Finds, types and groups the mentions in documents. One pipeline can serve several threads."""

    def __init__(
        self, config: PipelineConfig, engine: Engine, ontology: Ontology, rules: RuleSet | None = None
    ) -> None:
        self.config = config
        self.engine = engine
        self.ontology = ontology
        self.rules = rules
        self.stages = _build_stages(config, engine, ontology)
        self._pool = single_core_pool(engine.n_threads + 1)

    @classmethod
    def from_config(cls, config: PipelineConfig, *, warn: bool = True) -> Pipeline:
        model, ontology, rules = read_parts(config, warn=warn)
        return cls(config, load_engine(model, config.runtime), ontology, rules)

    def __call__(self, text: str | Document) -> Document:
        return self._pool.submit(self._annotate, _as_document(text, "text")).result()

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """Annotates a stream on every core, in order. Strings get the ids `text-1`, `text-2` and so on."""
        if isinstance(texts, str):
            raise RufesError("pipe takes several texts or documents. For one text, call the pipeline itself.")
        documents = (_as_document(text, f"text-{n}") for n, text in enumerate(texts, 1))
        return in_order(lambda d: self._pool.submit(self._annotate, d), documents, lambda: 4 * self.engine.n_threads)

    def type_spans(self, text: str | Document, spans: Iterable[Span] | None = None) -> Document:
        """Types the given half-open spans, or the document's own mentions, and keeps their entities as they are."""
        document = _as_document(text, "text")
        if spans is not None:
            document = document.with_mentions(
                Mention(start=a, end=b, text=document.text[a:b], kind="", entity=f"e{n}")
                for n, (a, b) in enumerate(spans, 1)
            )
        return self._pool.submit(self._type, document).result()

    def encode(self, document: Document) -> Encoding:
        layout = self.engine.splitter(document)
        with torch.inference_mode():
            return self.engine.heads.read(layout, self.engine.runtime(layout.windows))

    @torch.inference_mode()
    def _annotate(self, document: Document) -> Document:
        encoding = self.encode(document)
        for _, stage in self.stages:
            document = stage(document, encoding)
        numbers = {entity.id: f"e{n}" for n, entity in enumerate(document.entities, 1)}
        document = document.with_mentions(replace(m, entity=numbers[m.entity]) for m in document.mentions)
        return self.rules(document) if self.rules else document

    @torch.inference_mode()
    def _type(self, document: Document) -> Document:
        encoding = self.encode(document)
        for mention, (first, end) in zip(document.mentions, encoding.layout.locate(document.mentions), strict=True):
            if not 0 <= mention.start < mention.end <= len(document.text) or first >= end:
                raise RufesError(f"{document.id}: the span {mention.span} holds no word of the text. Mend its offsets.")
        for name, stage in self.stages:
            if isinstance(stage, TaggerStage):
                document = stage.type_mentions(document, encoding)
            elif name != "coref":
                document = stage(document, encoding)
        return document


def load(
    config: Config = None,
    model: File | None = None,
    ontology: File | None = None,
    rules: File | Iterable[File] | None = None,
    **options: Any,
) -> Pipeline:
    """A pipeline, ready to call. `config` is a YAML file or a mapping; the other arguments override its keys."""
    return Pipeline.from_config(pipeline_config(config, model=model, ontology=ontology, rules=rules, **options))


def read_parts(config: PipelineConfig, *, warn: bool = True) -> tuple[Model, Ontology, RuleSet | None]:
    """Reads and checks the files that a config names, with no weights loaded."""
    model = Model.open(config.model, config.encoder)
    ontology = read_ontology(config.ontology) if config.ontology else model.ontology
    new = [name for name in ontology.names if warn and name not in model.ontology]
    if unknown := [name for name in new if "." not in name]:
        logger.warning(
            "%s: the tagger cannot find mentions of the new top-level type(s) %s. "
            "Train a model on them, or add them with rules.",
            config.ontology,
            ", ".join(unknown),
        )
    if "retyper" not in config.stages and new != unknown:
        logger.warning("%s: new types are predicted only by the retyper stage, which is off.", config.ontology)
    return model, ontology, RuleSet(read_rules(config.rules, ontology), ontology) if config.rules else None


def _as_document(text: str | Document, id: str) -> Document:
    if not isinstance(text, str | Document):
        raise TypeError(f"Expected a str or a Document, not {type(text).__name__}. To read files, use rufes.read.")
    return from_text(text, id) if isinstance(text, str) else text


def _build_stages(config: PipelineConfig, engine: Engine, ontology: Ontology) -> Sequence[tuple[str, Stage]]:
    def scorer(labels: LabelSet, n_shortlisted: int, new: Collection[str] = ()) -> LabelScorer:
        return LabelScorer(engine.heads.retyper, labels, engine.encode_phrases(labels.all_phrases), n_shortlisted, new)

    select = partial(ontology.select, threshold=config.type_threshold)
    consistency: list[tuple[str, Stage]] = []
    if "consistency" in config.stages:
        consistency.append(("consistency", lambda document, _: make_consistent(document)))

    stages: list[tuple[str, Stage]] = [("tagger", TaggerStage(engine.heads.tagger, ontology, config.tagger))]
    mixer = None
    if "retyper" in config.stages:
        new = {name for name in ontology.names if name not in engine.ontology}
        mixer = TypeMixer(scorer(LabelSet.from_ontology(ontology), config.retyper.shortlist, new))
        stages.append(("retyper", RetyperStage(mixer, config.retyper.weight, select)))
    stages += consistency
    if "coref" in config.stages and config.coref.backend == "fastcoref":
        from rufes.coref.fastcoref_backend import FastcorefStage

        stages.append(("coref", FastcorefStage(config.coref.fastcoref_model, engine.heads.standardise.mean.device)))
    elif "coref" in config.stages:
        stages.append(("coref", CorefStage(engine.heads.coref, config.coref)))
    if "entity_types" in config.stages:
        stages += [("entity_types", EntityTypeStage(mixer, config.entity_types, select)), *consistency]
    if config.ultrafine.enabled:
        labels = LabelSet.from_vocabulary(read_vocabulary(config.ultrafine.labels or DEFAULT_VOCABULARY))
        stages.append(("ultrafine", UltrafineStage(scorer(labels, config.ultrafine.shortlist), config.ultrafine)))
    return stages
