import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import rufes
from rufes.document import Document, Segment

PIECES = st.sampled_from(["word ", "Name ", ". ", "\n", "x" * 300, "👹", "\u200b", "'s ", "<s> ", "e\u0301", "-"])


@given(st.lists(PIECES, max_size=300).map("".join))
def test_windows_are_bounded_and_every_word_is_in_one(tiny, text):
    document = rufes.from_text(text)
    splitter = tiny.engine.splitter
    layout = splitter(document)
    assert all(len(window) <= splitter.window + 2 for window in layout.windows)
    assert all(0 < at < len(layout.windows[w]) - 1 for w, at in zip(layout.window, layout.position, strict=True))
    tokens = {token for segment in document.segments for token in segment.tokens}
    assert set(map(tuple, layout.token_spans.tolist())) == tokens


def test_the_encoder_reads_the_same_however_a_clitic_was_split(tiny):
    whole, apart = (
        tiny.engine.splitter(Document("d", "Iran's oil", (Segment(0, 10, tokens),)))
        for tokens in (((0, 6), (7, 10)), ((0, 4), (4, 6), (7, 10)))
    )
    assert whole.forms == apart.forms == ["Iran", "'s", "oil"]
    assert np.array_equal(whole.windows[0], apart.windows[0])


def test_windows_end_at_sentences(tiny):
    layout = tiny.engine.splitter(rufes.from_text("The council voted for the repairs. " * 100))
    assert len(layout.windows) > 2
    assert {layout.forms[end - 1] for end in layout.window_bounds[1:]} == {"."}
