"""Runs the pipeline over a corpus of any size: resumable, with the output whole or absent."""

import hashlib
import logging
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from rufes.batch.executors import dask_pool, local_pool
from rufes.batch.journal import Journal, open_journal
from rufes.batch.tasks import Recipe, fingerprint, process
from rufes.concurrency import count_cores, in_order
from rufes.encoding.hub import encoder_identity
from rufes.encoding.runtimes import resolve_runtime
from rufes.errors import InputError
from rufes.feedback.ruleset import RuleCount, RuleTally
from rufes.formats.config_file import Config, pipeline_config
from rufes.formats.corpus import Inputs, Source, discover, duplicate_id
from rufes.formats.files import writing
from rufes.formats.submission import DEFAULT_RUN_ID, check_run_id, output_format
from rufes.pipeline import read_parts

logger = logging.getLogger(__name__)

_FILES_PER_TASK = 8
_BYTES_PER_TASK = 400_000
_CORES_PER_WORKER = 4
_FILES_PER_WORKER = 100


@dataclass
class Summary:
    n_documents: int = 0
    n_resumed: int = 0
    """Files whose results came from an interrupted run."""
    n_tokens: int = 0
    n_mentions: int = 0
    n_entities: int = 0
    seconds: float = 0
    errors: list[str] = field(default_factory=list)
    """One line for each file that was left out."""
    rules: list[RuleCount] = field(default_factory=list)


def run(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    config: Config = None,
    run_id: str = DEFAULT_RUN_ID,
    workers: int | None = None,
    scheduler: str | None = None,
    show_progress: bool = False,
    **options: Any,
) -> Summary:
    """Writes a `.tab` or `.jsonl` for the inputs, in order of id. `config` and `options` are as for `load`."""
    began = time.perf_counter()
    output = Path(output)
    check_run_id(run_id)
    settings = pipeline_config(config, **options)
    suffix = output_format(output, ultrafine=settings.ultrafine.enabled)
    sources = discover(inputs)
    model, _, rules = read_parts(settings)
    with open_journal(output) as journal:
        runtime = settings.runtime
        if scheduler is None:
            device, precision = resolve_runtime(runtime)
            if workers is None:
                many = min(count_cores() // _CORES_PER_WORKER, len(sources) // _FILES_PER_WORKER)
                workers = max(many, 1) if device.type == "cpu" else 1
            threads = runtime.threads or max(count_cores() // workers, 1)
            runtime = runtime.model_copy(update={"device": str(device), "precision": precision, "threads": threads})
        settings = settings.model_copy(update={"runtime": runtime})
        recipe = Recipe(settings, suffix, run_id, fingerprint(settings))
        salt = repr([recipe.fingerprint, suffix, run_id, encoder_identity(model.config.encoder.name)]).encode()
        summary = Summary()
        with (
            dask_pool(scheduler) if scheduler else local_pool(workers or 1) as (executor, ahead),
            tqdm(total=len(sources), unit="file", disable=None if show_progress else True, leave=False) as bar,
        ):
            plan = _Plan(journal, salt, summary, bar.update)
            for outcomes in in_order(lambda files: executor.submit(process, recipe, files), plan.tasks(sources), ahead):
                journal.add(zip(plan.in_flight.popleft(), outcomes, strict=True))
                bar.update(len(outcomes))
        tally = _assemble(plan.keys, journal, output, summary)
    summary.rules = tally.report(rules) if rules else []
    summary.seconds = time.perf_counter() - began
    return summary


class _Plan:
    """Reads each source once, and groups those that the journal lacks into tasks."""

    def __init__(self, journal: Journal, salt: bytes, summary: Summary, skip: Callable[[int], object]) -> None:
        self._journal, self._salt, self._summary, self._skip = journal, salt, summary, skip
        self.keys: list[tuple[Source, bytes]] = []
        self.in_flight: deque[list[bytes]] = deque()

    def tasks(self, sources: Sequence[Source]) -> Iterator[list[tuple[Source, bytes]]]:
        files: list[tuple[Source, bytes]] = []
        keys: list[bytes] = []
        for n, source in enumerate(sources, 1):
            try:
                data = source.load()
            except InputError as error:
                _fail(self._summary, str(error))
                self._skip(1)
            else:
                key = hashlib.sha256(self._salt + ascii([source.id, source.suffix]).encode() + data).digest()
                self.keys.append((source, key))
                if key in self._journal:
                    self._summary.n_resumed += 1
                    self._skip(1)
                else:
                    files.append((source, data))
                    keys.append(key)
            full = len(files) == _FILES_PER_TASK or sum(len(data) for _, data in files) >= _BYTES_PER_TASK
            if files and (full or n == len(sources)):
                self.in_flight.append(keys)
                yield files
                files, keys = [], []


def _assemble(keys: Sequence[tuple[Source, bytes]], journal: Journal, output: Path, summary: Summary) -> RuleTally:
    tally = RuleTally()
    seen: dict[str, Source] = {}
    with writing(output, drafts=journal.folder) as stream:
        for source, key in keys:
            outcome = journal[key]
            repeated = next((id for id in outcome.ids if id in seen), None)
            if outcome.error or repeated:
                _fail(summary, outcome.error or str(duplicate_id(source, str(repeated), seen[str(repeated)])))
                continue
            seen.update(dict.fromkeys(outcome.ids, source))
            stream.write(outcome.text)
            summary.n_documents += len(outcome.ids)
            summary.n_tokens += outcome.n_tokens
            summary.n_mentions += outcome.n_mentions
            summary.n_entities += outcome.n_entities
            tally.matches.update(outcome.rules.matches)
            tally.changes.update(outcome.rules.changes)
        if not summary.n_documents:
            raise InputError(output, "was not written, as no input could be read", "Mend the files named above.")
    return tally


def _fail(summary: Summary, message: str) -> None:
    logger.error("%s", message)
    summary.errors.append(message)
