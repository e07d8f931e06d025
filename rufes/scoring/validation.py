"""Every rule of NIST's validator, and the faults that it lets through."""

from collections.abc import Iterator
from pathlib import Path

from rufes.document import Span
from rufes.errors import InputError
from rufes.formats.corpus import read
from rufes.formats.ontology_file import read_ontology
from rufes.formats.tab import Row, TabFile, one_line
from rufes.formats.table import read_table
from rufes.scoring.checks import (
    SCATTERED,
    Problem,
    check_entities,
    check_kind_and_confidence,
    check_offsets,
    type_checker,
)

_SEGMENT_COLUMNS = ("document_id", "start_char", "end_char")


def validate(
    submission: str | Path,
    *,
    ltf: str | Path | None = None,
    segments: str | Path | None = None,
    ontology: str | Path | None = None,
) -> list[Problem]:
    """All of a submission's problems, in line order. Bounds come from the documents or from a segment table."""
    if (ltf is None) == (segments is None):
        raise InputError(submission, "needs one source of document bounds", "Give either --ltf or --segments.")
    check_types = type_checker(read_ontology(ontology))
    tab = TabFile(Path(submission), strict=False)
    problems = [Problem(line, "error", "MALFORMED_LINE", message) for line, message in tab.malformed]
    for line in tab.blank:
        problems.append(Problem(line, "error", "BLANK_LINE", "a blank line stops NIST's validator. Remove it"))
    if not tab.is_utf8:
        problems.append(Problem(1, "error", "NOT_UTF8", "NIST's validator reads only UTF-8. Save the file as UTF-8"))
    for document, line in tab.scattered.items():
        problems.append(Problem(line, "error", "ROWS_APART", SCATTERED.format(document=document)))

    unknown = set(tab.documents)
    for document, bounds, text in _from_ltf(ltf, unknown.copy()) if ltf else _from_table(Path(segments or "")):
        unknown.discard(document)
        problems += [problem for row in tab.rows(document) for problem in _check_span(row, bounds, text)]
    for document in tab.documents:
        rows = tab.rows(document)
        problems += check_entities(rows)
        for row in rows:
            if document in unknown:
                message = f"there is no document {document}. A document's id is its file's name without .ltf.xml"
                problems.append(Problem(row.line, "error", "UNKNOWN_DOCUMENT", message))
            problems += [*check_types(row), *check_kind_and_confidence(row)]
    return sorted(problems, key=lambda problem: problem.line)


def _check_span(row: Row, bounds: Span, text: str | None) -> Iterator[Problem]:
    if faults := list(check_offsets(row)):
        yield from faults
    elif ":" in row.document:
        yield Problem(row.line, "error", "COLON_IN_ID", "a colon in a document id stops NIST's validator. Rename it")
    elif row.start < bounds[0] or row.end > bounds[1]:
        message = f"the span is outside the document's range, {bounds[0]}-{bounds[1] - 1}. Mend its offsets"
        yield Problem(row.line, "error", "SPAN_OFF_BOUNDARY", message)
    elif text is not None and (found := one_line(text[row.start : row.end])).split() != row.text.split():
        message = f"the string is {row.text!r} but the text there is {found[:80]!r}. Ends are inclusive; count from 0"
        yield Problem(row.line, "error", "STRING_MISMATCH", message)


def _from_ltf(folder: str | Path, wanted: set[str]) -> Iterator[tuple[str, Span, str | None]]:
    for document in read(folder, only=wanted):
        bounds = (document.segments[0].start, document.segments[-1].end) if document.segments else (0, 0)
        yield document.id, bounds, document.text


def _from_table(path: Path) -> Iterator[tuple[str, Span, str | None]]:
    bounds: dict[str, Span] = {}
    for line, cells in read_table(path, _SEGMENT_COLUMNS):
        document, first, last = (cells[column] for column in _SEGMENT_COLUMNS)
        if not (first.isdecimal() and last.isdecimal()):
            raise InputError(path, f"{first!r} to {last!r} is not a range", "Write two whole numbers.", f"line {line}")
        start, end = bounds.get(document, (int(first), 0))
        bounds[document] = min(start, int(first)), max(end, int(last) + 1)
    return ((document, span, None) for document, span in bounds.items())
