import pytest

import rufes


def tokens(document):
    return [[document.text[a:b] for a, b in segment.tokens] for segment in document.segments]


def test_tokens_are_split_as_ldc_splits_them():
    text = "Mr. O'Hara's U.S.-made van cost $1,200.50 (at AT&T)."
    expected = ["Mr.", "O'Hara's", "U.S.", "-", "made", "van", "cost", "$", "1,200.50", "(", "at", "AT&T", ")", "."]
    assert tokens(rufes.from_text(text)) == [expected]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_line_is_a_paragraph_unless_it_was_wrapped(end):
    lines = ["Port opens", "The harbour board met on Friday to hear from Nadia", "Okoro, who runs it.", "", "Next."]
    assert [words[0] for words in tokens(rufes.from_text(end.join(lines)))] == ["Port", "The", "Next"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(write, encoding):
    text = "“Café Zoë” shut.\r\nIt’s gone."
    [document] = rufes.read(write("a.txt", text.encode(encoding)))
    assert document.text == text


def test_a_comparison_is_not_markup():
    assert tokens(rufes.from_text("<p>3 < 4 and Ann > Bo</p>")) == [["3", "<", "4", "and", "Ann", ">", "Bo"]]
