"""What can be wrong with the rows of a `.tab`, and what it would do to a score."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rufes.document import KINDS, Span
from rufes.formats.tab import Row
from rufes.ontology import Ontology, top_level

SCATTERED = (
    "the rows of {document} resume here after another document's; NIST's scorer would split its entities "
    "and lower every coreference measure. Keep each document's rows together"
)


class Problem(NamedTuple):
    line: int
    level: str
    """`error` or `warning`."""
    code: str
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.level}: {self.message} [{self.code}]"


def check_offsets(row: Row) -> Iterator[Problem]:
    if row.start >= row.end:
        yield Problem(row.line, "error", "IMPROPER_OFFSET_ORDER", "the span ends before it starts. Mend its offsets")
    elif row.start < 0:
        yield Problem(row.line, "error", "NEGATIVE_OFFSET", "an offset is negative. Count characters from 0")


def check_kind_and_confidence(row: Row) -> Iterator[Problem]:
    if row.kind not in KINDS:
        if all(kind in KINDS for kind in row.kind.split(",")):
            message = f"the kind {row.kind} counts only in the complete filter. Give one kind"
            yield Problem(row.line, "warning", "SEVERAL_KINDS", message)
        else:
            yield Problem(row.line, "error", "UNKNOWN_VALUE", f"the kind is {row.kind!r}. Write NAM, NOM or PRO")
    try:
        if not 0 < float(row.confidence) <= 1:
            message = f"the confidence {row.confidence} is outside (0, 1], and is scored as 1. Rescale it"
            yield Problem(row.line, "warning", "INVALID_CONFIDENCE", message)
    except ValueError:
        message = f"the confidence {row.confidence!r} is not a number. Write one such as 0.9, in the last field"
        yield Problem(row.line, "error", "INVALID_CONFIDENCE_ERROR", message)


def type_checker(ontology: Ontology) -> Callable[[Row], Iterator[Problem]]:
    @lru_cache(maxsize=1 << 14)
    def faults(types: str) -> list[tuple[str, str, str]]:
        names = types.replace(",", ";").split(";")
        for name in names:
            if name not in ontology:
                hint = f"Did you mean {ontology.nearest(name)}?" if name else "Give a type, with no `;` at either end"
                return [("error", "UNKNOWN_VALUE", f"the type {name!r} is not in the ontology. {hint}")]
        if "," in types:
            return [("error", "COMMA_IN_TYPES", "types joined by a comma score as one unknown type. Join them by `;`")]
        missing = [name for name in ontology.close(names) if name not in names]
        if any(name == top_level(name) for name in missing):
            effect = "so both typed neleval measures count the mention as wrong"
            return [("error", "MISSING_TOP_LEVEL", f"{missing[0]} is not written, {effect}. Write every ancestor")]
        if missing:
            return [("warning", "MISSING_ANCESTOR", f"{missing[0]} is not written; no score changes. Write it too")]
        return []

    return lambda row: (Problem(row.line, *fault) for fault in faults(row.types))


def check_entities(rows: Sequence[Row]) -> Iterator[Problem]:
    """Faults among the rows of one document."""
    first: dict[Span, Row] = {}
    for row in rows:
        earlier = first.setdefault((row.start, row.end), row)
        if earlier.entity != row.entity:
            message = (
                f"the span is in another entity on line {earlier.line}, which lowers CEAF by more than one wrong "
                "mention would, and makes b_cubed and muc depend on row order. Keep one row"
            )
            yield Problem(row.line, "error", "SPAN_IN_TWO_ENTITIES", message)
        elif earlier is not row:
            message = f"the span repeats line {earlier.line}, which weighs its types twice in V2 and V3. Keep one row"
            yield Problem(row.line, "error", "DUPLICATE_SPAN", message)
        if row.entity == "None" or "::[SEP]::" in row.entity:
            message = f"NIST's type scorer gives 0 or stops on the entity id {row.entity!r}; ours does not. Rename it"
            yield Problem(row.line, "error", "RESERVED_ENTITY_ID", message)
