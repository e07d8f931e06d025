"""A correction to one mention, and the feedback file that lists them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from rufes.document import KINDS, Document, Span
from rufes.errors import InputError
from rufes.feedback.matching import Text
from rufes.formats.corpus import Inputs, read
from rufes.formats.tab import format_span, one_line, parse_span
from rufes.formats.table import column_name, read_table, write_table
from rufes.ontology import Ontology, leaves

ERROR_CLASSES = WRONG_TYPE, EXTRANEOUS, WRONG_EXTENT, MISSING, WRONG_COREFERENCE = (
    "wrong_type",
    "extraneous",
    "wrong_extent",
    "missing",
    "wrong_coreference",
)
COLUMNS = (
    "error",
    "span",
    "text",
    "kind",
    "system_types",
    "correct_types",
    "correct_span",
    "correct_text",
    "same_as",
    "same_as_text",
    "counterexamples",
    "context",
)
NEW_ENTITY = "new"
_CONTEXT = 60


@dataclass(frozen=True, kw_only=True)
class Correction:
    error: str
    document: str
    span: Span
    """The system's mention, or the missing one."""
    text: str
    kind: str = ""
    system_types: tuple[str, ...] = ()
    correct_types: tuple[str, ...] = ()
    correct_span: Span | None = None
    same_as: Span | None = None
    """A mention of the right entity. Without one, a missing or wrongly linked mention starts an entity."""
    n_counterexamples: int | None = None
    """In how many reviewed places the same correction would have been wrong, if that is known."""


def write_feedback(path: Path, reviewed: Iterable[tuple[Document, Iterable[Correction]]]) -> None:
    write_table(path, COLUMNS, (_cells(c, document.text) for document, corrections in reviewed for c in corrections))


def _cells(correction: Correction, text: str) -> list[str | int]:
    def place(span: Span | None) -> tuple[str, str]:
        return (format_span(correction.document, *span), one_line(text[span[0] : span[1]])) if span else ("", "")

    start, end = correction.span
    context = f"{text[max(start - _CONTEXT, 0) : start]}[[{text[start:end]}]]{text[end : end + _CONTEXT]}"
    alone = correction.error == WRONG_COREFERENCE and correction.same_as is None
    return [
        correction.error,
        *place(correction.span),
        correction.kind,
        ";".join(leaves(correction.system_types)),
        ";".join(leaves(correction.correct_types)),
        *place(correction.correct_span),
        *((NEW_ENTITY, "") if alone else place(correction.same_as)),
        "" if correction.n_counterexamples is None else correction.n_counterexamples,
        " ".join(context.split()),
    ]


def read_feedback(path: Path, ltf: Inputs, ontology: Ontology) -> tuple[list[Correction], dict[str, Text]]:
    """The corrections, checked against the documents, and those documents' texts."""
    rows = [_Row(path, line, cells, ontology) for line, cells in read_table(path, ("error", "span"))]
    rows = [row for row in rows if row.is_correction]
    ids = dict.fromkeys(row.document for row in rows)
    texts = {document.id: Text(document) for document in read(ltf, only=ids)}
    corrections = []
    said: dict[tuple[str, Span, str], tuple[int, object]] = {}
    for row in rows:
        if row.document not in texts:
            row.refuse(f"there is no document {row.document!r}", "Check the span, and the folder given as --ltf.")
        new = row.correction(texts[row.document])
        claim = new.correct_types, new.correct_span, new.same_as
        line, earlier = said.setdefault((new.document, new.span, new.error), (row.line, claim))
        if earlier != claim:
            row.refuse(f"it contradicts line {line}, on the same mention", "Keep one of them.")
        if line == row.line:
            corrections.append(new)
    return corrections, texts


class _Row:
    def __init__(self, path: Path, line: int, cells: Mapping[str, str], ontology: Ontology) -> None:
        self._path, self.line, self._ontology = path, line, ontology
        self._cells = dict.fromkeys(COLUMNS, "") | dict(cells)
        self._error = column_name(self._cells["error"])
        self.is_correction = bool(self._error or any(self._cells[name] for name in COLUMNS[5:10]))
        self.document = (parse_span(self._cells["span"]) or [self._cells["span"]])[0]

    def refuse(self, cause: str, remedy: str) -> NoReturn:
        raise InputError(self._path, cause, remedy, f"line {self.line}")

    def correction(self, text: Text) -> Correction:
        cells, error = self._cells, self._error
        if error not in ERROR_CLASSES:
            self.refuse(f"the error is {cells['error']!r}", f"Write one of {', '.join(ERROR_CLASSES)}.")
        span = self._span("span", text) if cells["span"] != self.document else self._only(text)
        string = text.text[span[0] : span[1]]
        if cells["text"] and _letters(cells["text"]) != _letters(string):
            self.refuse(f"the text is {cells['text']!r}, but the span holds {string[:80]!r}", "Mend the span.")
        kind = cells["kind"].upper()
        if kind and kind not in KINDS:
            self.refuse(f"the kind is {cells['kind']!r}", "Write NAM, NOM or PRO.")
        correct_types = tuple(self._types("correct_types"))
        for name in correct_types:
            if name not in self._ontology:
                self.refuse(
                    f"the type {name!r} is not in the ontology", f"Did you mean {self._ontology.nearest(name)}?"
                )
        if error in (WRONG_TYPE, MISSING) and not correct_types:
            self.refuse("correct_types is empty", "Write the right type, such as PER.Artist.")
        return Correction(
            error=error,
            document=self.document,
            span=span,
            text=string,
            kind=kind,
            system_types=self._ontology.close(self._types("system_types")),
            correct_types=self._ontology.close(correct_types),
            correct_span=self._correct_span(span, text),
            same_as=self._same_as(span, text),
            n_counterexamples=self._count(),
        )

    def _count(self) -> int | None:
        cell = self._cells["counterexamples"]
        try:
            return abs(int(float(cell.replace(",", ".")))) if cell else None
        except ValueError, OverflowError:
            self.refuse(f"counterexamples is {cell!r}", "Write a whole number, or leave it empty.")

    def _types(self, column: str) -> Iterator[str]:
        return filter(None, re.split(r"[;,\s]+", self._cells[column]))

    def _span(self, column: str, text: Text) -> Span:
        found = parse_span(self._cells[column])
        if found is None or found[0] != text.id or not 0 <= found[1] < found[2] <= len(text.text):
            cause = f"{column} is {self._cells[column]!r}, which is no span of {text.id}"
            self.refuse(cause, "Write DOCUMENT:START-END as in the submission.")
        return found[1:]

    def _find(self, column: str, text: Text) -> list[Span]:
        found = [whole for span in text.find(self._cells[column]) if (whole := text.widen(span))]
        if not found:
            self.refuse(f"{column} is {self._cells[column]!r}, which is not in {text.id}", "Copy it from the text.")
        return found

    def _only(self, text: Text) -> Span:
        found = self._find("text", text)
        if len(found) > 1:
            choices = ", ".join(format_span(text.id, *span) for span in found[:5])
            self.refuse(f"{self._cells['text']!r} occurs {len(found)} times", f"Give its span, such as {choices}.")
        return found[0]

    def _correct_span(self, span: Span, text: Text) -> Span | None:
        if self._cells["correct_span"]:
            return self._span("correct_span", text)
        if self._error != WRONG_EXTENT and not self._cells["correct_text"]:
            return None
        near = [(a, b) for a, b in self._find("correct_text", text) if a < span[1] and span[0] < b]
        return near[0] if near else self.refuse("correct_text does not overlap the mention", "Give correct_span.")

    def _same_as(self, span: Span, text: Text) -> Span | None:
        if self._cells["same_as"].lower() == NEW_ENTITY:
            return None
        if self._cells["same_as"]:
            return self._span("same_as", text)
        if self._cells["same_as_text"]:
            return min(self._find("same_as_text", text), key=lambda found: found == span)
        if self._error == WRONG_COREFERENCE:
            self.refuse("same_as is empty", f"Give the span of a mention of the right entity, or `{NEW_ENTITY}`.")
        return None


def _letters(text: str) -> str:
    """What survives any spreadsheet's encoding."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFC", text).lower())
