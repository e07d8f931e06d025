import pytest

import rufes
from tests.samples import SAMPLE, SHARED, needs_shared, row

GOOD = row("d:0-2", text="Ada")
FAULTS = {
    "MALFORMED_LINE": "too\tfew\n",
    "BLANK_LINE": "\n",
    "UNKNOWN_DOCUMENT": row("z:0-2"),
    "IMPROPER_OFFSET_ORDER": row("d:5-4"),
    "NEGATIVE_OFFSET": row("d:-1-4"),
    "SPAN_OFF_BOUNDARY": row("d:8-40"),
    "STRING_MISMATCH": row("d:8-10", text="Bo"),
    "DUPLICATE_SPAN": GOOD,
    "SPAN_IN_TWO_ENTITIES": row("d:0-2", "e2", text="Ada"),
    "UNKNOWN_VALUE": row("d:8-9", types="PER;PER.SituationalRole", text="Bo"),
    "COMMA_IN_TYPES": row("d:8-9", types="PER,ORG", text="Bo"),
    "MISSING_TOP_LEVEL": row("d:8-9", types="PER.Artist", text="Bo"),
    "MISSING_ANCESTOR": row("d:8-9", types="PER;PER.Artist.Painter", text="Bo"),
    "INVALID_CONFIDENCE": row("d:8-9", confidence="0", text="Bo"),
    "INVALID_CONFIDENCE_ERROR": row("d:8-9", confidence="high", text="Bo"),
    "RESERVED_ENTITY_ID": row("d:8-9", "None", text="Bo"),
}


@pytest.fixture
def problems(write):
    def problems(*lines):
        found = rufes.validate(write("s.tab", "".join(lines)), ltf=write("d.txt", "Ada met Bo."))
        return [(problem.line, problem.code) for problem in found]

    return problems


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_is_found_on_its_line(problems, code):
    assert problems(GOOD, FAULTS[code]) == [(2, code)]


def test_all_problems_come_at_once(problems):
    found = problems(GOOD, *FAULTS.values())
    assert {code for _, code in found} == {*FAULTS, "ROWS_APART"}


def test_bounds_can_come_from_a_segment_table(write):
    table = write("segments.tab", "document_id\tsegment_id\tstart_char\tend_char\nd\ts0\t0\t3\nd\ts1\t5\t9\n")
    found = rufes.validate(write("s.tab", row("d:2-9") + row("d:9-10")), segments=table)
    assert [(problem.line, problem.code) for problem in found] == [(2, "SPAN_OFF_BOUNDARY")]


def test_the_sample_gold_is_valid():
    assert rufes.validate(SAMPLE / "gold.tab", ltf=SAMPLE / "ltf") == []


@needs_shared
def test_nists_example_has_no_fault_that_nist_would_find():
    folder = SHARED / "nist/example"
    found = rufes.validate(folder / "system.tab", segments=folder / "segment_boundaries.tab")
    assert {p.code for p in found} <= {"MISSING_ANCESTOR", "MISSING_TOP_LEVEL", "SPAN_IN_TWO_ENTITIES", "ROWS_APART"}
