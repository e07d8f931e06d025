"""Scores a submission one document at a time, so that time and memory grow in step with its size."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import numpy as np

from rufes.document import Document
from rufes.errors import InputError, RufesError
from rufes.formats.ontology_file import read_ontology
from rufes.formats.tab import Row, TabFile, to_tab
from rufes.ontology import Ontology
from rufes.scoring import checks, neleval_adapter, type_metrics
from rufes.scoring.breakdown import TypeBreakdown
from rufes.scoring.scores import FILTERS, N_COUNTS, Scores

logger = logging.getLogger(__name__)

Annotations = str | Path | Iterable[Document]


def score(
    system: Annotations,
    gold: Annotations,
    *,
    only: Collection[str] | None = None,
    exclude: Collection[str] = (),
    gold_documents: bool = False,
    ontology: str | Path | None = None,
    filters: Sequence[str] = FILTERS,
) -> Scores:
    """NIST's scores for a `.tab` file or documents. Whatever would make them misleading is logged or refused."""
    found, truth = _open(system, "system"), _open(gold, "gold")
    if not truth.documents:
        raise InputError(truth.path, "holds no mention", "Give the gold .tab.")
    documents = [d for d in _choose(found, truth, only, exclude) if d in truth or not gold_documents]
    audit = _Audit(found, truth, read_ontology(ontology))
    counts = np.zeros((len(documents), len(filters), N_COUNTS))
    types = TypeBreakdown()
    for i, document in enumerate(documents):
        rows = found.rows(document), truth.rows(document)
        audit.check(document, *rows)
        types.add(*rows)
        for j, name in enumerate(filters):
            kinds = name.split("-")
            kept = [[row for row in side if name == "complete" or row.kind in kinds] for side in rows]
            if any(kept):
                counts[i, j] = neleval_adapter.count(*kept) + type_metrics.count(*kept)
    warnings = audit.warnings()
    for warning in warnings:
        logger.warning("%s", warning)
    return Scores(documents, filters, counts, types, warnings)


def _open(annotations: Annotations, name: str) -> TabFile:
    if isinstance(annotations, str | Path):
        return TabFile(Path(annotations))
    documents = list(annotations)
    if len({document.id for document in documents}) < len(documents):
        raise RufesError(f"Two {name} documents have the same id. Give each its own.")
    return TabFile(Path(name), "".join(map(to_tab, documents)))


def _choose(system: TabFile, gold: TabFile, only: Collection[str] | None, exclude: Collection[str]) -> list[str]:
    everything = dict.fromkeys([*gold.documents, *system.documents])
    for document in only or ():
        if document not in everything:
            raise InputError(gold.path, f"has no document {document!r} to score", "Mend the list of documents.")
    if absent := [document for document in exclude if document not in everything]:
        logger.warning("%d of the documents to leave out are in neither file, such as %r.", len(absent), absent[0])
    wanted = set(everything if only is None else only) - set(exclude)
    if not wanted:
        raise InputError(gold.path, "has no document left to score", "Mend the list of documents.")
    return [document for document in everything if document in wanted]


class _Audit:
    """Refuses rows that cannot be scored, and gathers one warning for each other kind of problem."""

    def __init__(self, system: TabFile, gold: TabFile, ontology: Ontology) -> None:
        self._system, self._gold = system, gold
        self._check_types = checks.type_checker(ontology)
        self._first: dict[tuple[Path, str], str] = {}
        self._counts: Counter[tuple[Path, str]] = Counter()

    def check(self, document: str, system: list[Row], gold: list[Row]) -> None:
        for tab, rows in ((self._system, system), (self._gold, gold)):
            if document in tab.scattered:
                message = checks.SCATTERED.format(document=document) + "; here they are scored as if they were"
                self._note(tab, "apart", f"line {tab.scattered[document]}: {message}")
            for row in rows:
                for problem in (
                    *checks.check_offsets(row),
                    *(() if rows is gold else checks.check_kind_and_confidence(row)),
                ):
                    if problem.level == "error":
                        raise RufesError(f"{tab.path}, line {problem.line}: {problem.message}.")
                    self._add(tab, problem)
                for problem in self._check_types(row):
                    if problem.code in ("MISSING_TOP_LEVEL", "COMMA_IN_TYPES"):
                        self._add(tab, problem)
                    elif problem.code == "UNKNOWN_VALUE" and rows is system:
                        self._add(tab, problem._replace(message=f"NIST would refuse the file, as {problem.message}"))
        for problem in checks.check_entities(system):
            self._add(self._system, problem)
        for problem in checks.check_entities(gold):
            if problem.code == "SPAN_IN_TWO_ENTITIES":
                cause = "a gold span is in two entities, for which neleval's CEAF is wrong"
                raise self._gold.fault(problem.line, cause, "Keep one of the two rows.")
        if not gold:
            message = f"{document} has no gold, so its mentions lower neleval's precision but not the type metrics"
            self._note(
                self._system, "extra", f"line {system[0].line}: {message}. To leave it out, use --gold-documents"
            )
        elif not system:
            self._note(self._gold, "absent", f"line {gold[0].line}: the submission has no mention in {document}")

    def warnings(self) -> list[str]:
        return [
            f"{key[0]}, {message}" + (f" ({n - 1:,} more like it)" if (n := self._counts[key]) > 1 else "")
            for key, message in self._first.items()
        ]

    def _add(self, tab: TabFile, problem: checks.Problem) -> None:
        self._note(tab, problem.code, f"line {problem.line}: {problem.message}")

    def _note(self, tab: TabFile, kind: str, message: str) -> None:
        self._first.setdefault((tab.path, kind), message)
        self._counts[tab.path, kind] += 1
