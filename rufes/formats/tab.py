"""TAC's eight-column `.tab`. Its ends are inclusive; a `Row`'s, like all others, are half-open."""

import re
from array import array
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from rufes.document import Document, Mention
from rufes.errors import InputError
from rufes.formats.files import decode, read_bytes

N_FIELDS = 8
_SPAN = re.compile(r"(.+):(0|-?[1-9][0-9]{0,11})-(0|-?[1-9][0-9]{0,11})")
"""NIST's type metrics compare spans as text, so an offset with a leading zero would never match."""
_COORDINATES = re.compile(r"\(([0-9]+),0\)-\(([0-9]+),0\)$")
_BREAKS = re.compile(r"[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_LEAST_CONFIDENCE = 0.0001


class Row(NamedTuple):
    line: int
    run: str
    mention: str
    text: str
    document: str
    start: int
    end: int
    entity: str
    types: str
    """As written: names joined by semicolons."""
    kind: str
    confidence: str

    @property
    def type_names(self) -> tuple[str, ...]:
        return tuple(name.strip() for name in self.types.split(";") if name.strip())

    @property
    def weight(self) -> float:
        """The confidence as NIST scores it: 1 in place of anything outside (0, 1]."""
        try:
            return value if 0 < (value := float(self.confidence)) <= 1 else 1.0
        except ValueError:
            return 1.0


class MalformedRowError(ValueError):
    """Its arguments are the cause and the remedy."""


def parse_span(text: str) -> tuple[str, int, int] | None:
    """The document, start and end of `DOCUMENT:START-END`, or of NIST's other form, `DOCUMENT:(5,0)-(9,0)`."""
    found = _SPAN.fullmatch(text) or _SPAN.fullmatch(_COORDINATES.sub(r"\1-\2", text))
    return found and (found[1], int(found[2]), int(found[3]) + 1)


def parse_row(number: int, line: str) -> Row:
    fields = [field.strip() for field in line.split("\t", N_FIELDS - 1)]
    if len(fields) < N_FIELDS:
        cause = f"has {len(fields)} of the {N_FIELDS} fields"
        raise MalformedRowError(cause, "Separate the fields with tabs, and keep each mention on one line.")
    run, mention, text, span, entity, types, kind, confidence = fields
    found = parse_span(span)
    if found is None:
        remedy = "Look for a header line, quoted fields, a tab in the mention string or a leading zero."
        raise MalformedRowError(f"field 4 is {span[:60]!r}, not DOCUMENT:START-END", remedy)
    return Row(number, run, mention, text, *found, entity, types, kind, confidence)


class TabFile:
    """A submission or gold file. Rows are parsed one document at a time, which keeps a large file small."""

    def __init__(self, path: Path, text: str | None = None, *, strict: bool = True) -> None:
        """Reads `path`, unless its `text` is given. If not `strict`, malformed lines are listed, not refused."""
        self.path = path
        self.is_utf8 = True
        if text is None:
            text, encoding = decode(read_bytes(path), path)
            self.is_utf8 = encoding == "utf-8"
        self._lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._numbers: dict[str, array[int]] = {}
        self.blank: list[int] = []
        self.malformed: list[tuple[int, str]] = []
        self.scattered: dict[str, int] = {}
        """For each document whose rows are apart, the line where they first resume."""
        previous = None
        for number, line in enumerate(self._lines if self._lines[-1] else self._lines[:-1], 1):
            if not line.strip():
                self.blank.append(number)
                continue
            try:
                document = parse_row(number, line).document
            except MalformedRowError as error:
                if strict:
                    raise self.fault(number, *error.args) from None
                self.malformed.append((number, ". ".join(error.args).rstrip(".")))
                continue
            if document != previous:
                if document in self._numbers:
                    self.scattered.setdefault(document, number)
                numbers, previous = self._numbers.setdefault(document, array("l")), document
            numbers.append(number)

    @property
    def documents(self) -> Collection[str]:
        """The document ids, in order of first appearance."""
        return self._numbers.keys()

    def __contains__(self, document: object) -> bool:
        return document in self._numbers

    def rows(self, document: str) -> list[Row]:
        return [parse_row(number, self._lines[number - 1]) for number in self._numbers.get(document, ())]

    def fault(self, line: int, cause: str, remedy: str) -> InputError:
        return InputError(self.path, cause, remedy, f"line {line}")


def to_mention(row: Row, text: str) -> Mention:
    return Mention(
        start=row.start,
        end=row.end,
        text=text[row.start : row.end],
        kind=row.kind,
        entity=row.entity,
        types=row.type_names,
        confidence=row.weight,
    )


def one_line(text: str) -> str:
    """Text with a space for each tab and line break."""
    return _BREAKS.sub(" ", text)


def format_span(document: str, start: int, end: int) -> str:
    return f"{document}:{start}-{end - 1}"


def mention_id(document: str, number: int) -> str:
    return f"{document}-m{number}"


def written_confidence(mention: Mention) -> float:
    return round(max(mention.confidence, _LEAST_CONFIDENCE), 4)


def to_rows(document: Document, run_id: str = "rufes") -> Iterator[Row]:
    for n, m in enumerate(document.mentions, 1):
        confidence = str(written_confidence(m))
        fields = document.id, m.start, m.end, m.entity, ";".join(m.types), m.kind, confidence
        yield Row(n, run_id, mention_id(document.id, n), one_line(m.text), *fields)


def format_row(row: Row) -> str:
    span = format_span(row.document, row.start, row.end)
    return "\t".join([row.run, row.mention, row.text, span, row.entity, row.types, row.kind, row.confidence]) + "\n"


def to_tab(document: Document, run_id: str = "rufes") -> str:
    """A document's lines of a submission."""
    return "".join(map(format_row, to_rows(document, run_id)))
