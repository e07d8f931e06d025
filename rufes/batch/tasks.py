"""The unit of work that a thread, a worker process or a Dask worker does."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

from rufes.config import PipelineConfig
from rufes.encoding.hub import encoder_identity
from rufes.errors import InputError, RufesError
from rufes.feedback.ruleset import RuleTally
from rufes.formats.corpus import Source
from rufes.formats.files import read_bytes
from rufes.formats.submission import serialise
from rufes.model import Model
from rufes.pipeline import Pipeline
from rufes.version import __version__


@dataclass(frozen=True)
class Recipe:
    """All that decides the output for a given input."""

    config: PipelineConfig
    suffix: str
    run_id: str
    fingerprint: str


@dataclass
class Outcome:
    """What came of one source."""

    text: str = ""
    ids: list[str] = field(default_factory=list)
    n_tokens: int = 0
    n_mentions: int = 0
    n_entities: int = 0
    rules: RuleTally = field(default_factory=RuleTally)
    error: str | None = None


def fingerprint(config: PipelineConfig) -> str:
    """A digest of the settings and of the files that they name, wherever those lie."""
    model = Model.open(config.model, config.encoder)
    settings = config.model_dump_json(exclude={"runtime": {"threads"}})
    digest = hashlib.sha256(repr([__version__, settings, model.fingerprint]).encode())
    digest.update(repr([size for _, size, _ in encoder_identity(model.config.encoder.name)]).encode())
    for path in filter(None, (config.ontology, config.ultrafine.labels, *config.rules)):
        digest.update(hashlib.sha256(read_bytes(path)).digest())
    return digest.hexdigest()


def process(recipe: Recipe, files: Sequence[tuple[Source, bytes]]) -> list[Outcome]:
    pipeline = _pipeline(recipe)
    outcomes = [Outcome() for _ in files]
    parsed = []
    for outcome, (source, data) in zip(outcomes, files, strict=True):
        try:
            parsed += [(outcome, document) for document in source.parse(data)]
        except InputError as error:
            outcome.error = str(error)
    for (outcome, _), document in zip(parsed, pipeline.pipe(document for _, document in parsed), strict=True):
        outcome.text += serialise(document, recipe.suffix, recipe.run_id)
        outcome.ids.append(document.id)
        outcome.n_tokens += sum(len(segment.tokens) for segment in document.segments)
        outcome.n_mentions += len(document.mentions)
        outcome.n_entities += len(document.entities)
        outcome.rules.add(document)
    return outcomes


_lock = threading.Lock()
_loaded: dict[str, Pipeline] = {}


def _pipeline(recipe: Recipe) -> Pipeline:
    """The process's one pipeline, loaded for the first task and kept for the rest."""
    key = f"{recipe.fingerprint}-{recipe.config.runtime.threads}"
    with _lock:
        if key not in _loaded:
            if fingerprint(recipe.config) != recipe.fingerprint:
                raise RufesError(
                    "A worker sees another rufes version, model, ontology or rule file than the command did. "
                    "Make them the same everywhere, and run the command again."
                )
            _loaded.clear()
            _loaded[key] = Pipeline.from_config(recipe.config, warn=False)
        return _loaded[key]


def unload() -> None:
    with _lock:
        _loaded.clear()
