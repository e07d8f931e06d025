import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rufes
from rufes.formats.tab import one_line
from tests.samples import as_ltf, marked, row

AWKWARD = st.sampled_from([*"ab A.'\"<>&=;\t\n\r\x85\u2028\u200b\u0301👹é", "\r\n", "&amp;", "\n\n"])
TEXTS = st.lists(AWKWARD | st.characters(exclude_categories=["Cs", "Cc", "Cn"]), max_size=60).map("".join)


def with_mentions(document):
    """Each pair of tokens as a mention, so that tabs and line breaks fall inside some."""
    spans = [(s.tokens[i][0], s.tokens[i : i + 2][-1][1]) for s in document.segments for i in range(len(s.tokens))[::2]]
    return document.with_mentions(
        rufes.Mention(start=a, end=b, text=document.text[a:b], kind="NAM", entity=f"e{a % 3}", types=("PER",))
        for a, b in spans
    )


@given(text=TEXTS, suffix=st.sampled_from([".tab", ".jsonl"]))
def test_any_text_round_trips_with_exact_offsets(tmp_path, write, text, suffix):
    source = write("in/d.txt", f"A {text}")
    [document] = rufes.read(source)
    assert document.text == f"A {text}"
    document = with_mentions(document)
    rufes.write([document], tmp_path / f"out{suffix}")
    assert list(rufes.read_submission(tmp_path / f"out{suffix}", source)) == [document]
    lines = (tmp_path / f"out{suffix}").read_text("utf-8").splitlines()
    if suffix == ".tab":
        assert [line.split("\t")[2] for line in lines] == [one_line(m.text) for m in document.mentions]
        assert rufes.validate(tmp_path / "out.tab", ltf=source) == []
    else:
        [record] = map(json.loads, lines)
        assert all(document.text[m["start"] : m["end"]] == m["text"] for m in record["mentions"])


@given(text=TEXTS)
def test_any_text_round_trips_through_ltf(write, text):
    document = rufes.from_text(text, "d")
    [again] = rufes.read(write("d.ltf.xml", as_ltf(document)))
    assert again.segments == document.segments
    assert all(again.text[s.start : s.end] == text[s.start : s.end] for s in again.segments)


def test_a_row_has_inclusive_ends_and_only_listed_ancestors(tmp_path):
    document = marked("The [victim|e1|PER.SituationalRole.Victim] spoke.")
    rufes.write([document.with_mentions([replace(document.mentions[0], confidence=1e-9)])], tmp_path / "a.tab")
    expected = "rufes\td-m1\tvictim\td:4-9\te1\tPER;PER.SituationalRole.Victim\tNOM\t0.0001\n"
    assert (tmp_path / "a.tab").read_text() == expected


def test_a_failed_write_leaves_the_earlier_file(tmp_path, write):
    path = write("a.tab", "earlier")
    with pytest.raises(rufes.InputError, match="two documents have the id d"):
        rufes.write([marked("[Al|e1|PER]")] * 2, path)
    assert [p.read_text() for p in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(("span", "cause"), [("d:0-99", "line 1: the span is not within d"), ("x:0-1", "x is not in")])
def test_a_submission_must_fit_its_documents(write, span, cause):
    with pytest.raises(rufes.InputError, match=cause):
        list(rufes.read_submission(write("a.tab", row(span)), write("d.txt", "Short.")))
