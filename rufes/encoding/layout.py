"""How a document is cut into words, subwords, sentences and the windows that the encoder reads.

The model's words are finer than any producer's tokens (`Iran` `'s`, `U` `.` `S` `.`), so it sees the same
input however the text was tokenised. Predicted spans are widened to whole tokens afterwards.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from rufes.document import Document, Mention
from rufes.wordforms import WORD, plain, without_clitic

Indices = NDArray[np.int64]


@dataclass(frozen=True, kw_only=True)
class Layout:
    forms: list[str]
    spans: Indices
    """[n_words, 2] characters of each word."""
    token_spans: Indices
    """[n_words, 2] characters of the token that holds each word."""
    segment: Indices
    """[n_words] number of each word's segment."""
    sentence: Indices
    """[n_words] number of each word's sentence. No sentence crosses a window."""
    window: Indices
    """[n_words] number of each word's window."""
    position: Indices
    """[n_words] place of each word's first subword in its window."""
    windows: list[Indices]
    """The subword ids of each window, with the encoder's opening and closing marks."""

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def window_bounds(self) -> Indices:
        """[n_windows + 1] first word of each window, then the number of words."""
        return np.searchsorted(self.window, np.arange(len(self.windows) + 1))

    def locate(self, mentions: Sequence[Mention]) -> Indices:
        """[n_mentions, 2] half-open word range of each mention, less a final clitic; empty if it has no word."""
        starts = np.array([m.start for m in mentions], dtype=np.int64)
        ends = starts + np.array([len(without_clitic(m.text)) for m in mentions], dtype=np.int64)
        first = np.searchsorted(self.spans[:, 1], starts, side="right")
        return np.stack([first, np.searchsorted(self.spans[:, 0], ends)], axis=1)


class Splitter:
    """Lays documents out for one encoder."""

    def __init__(self, tokenizer: Tokenizer, window: int) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "<s>" in a document is text.
        self.tokenizer = tokenizer
        self.window = window
        self._opening, self._closing = tokenizer.encode("").ids

    def __call__(self, document: Document, *, window_per_segment: bool = False) -> Layout:
        forms, spans, gaps = _words(document)
        text = "".join(gap + form for gap, form in zip(gaps, forms, strict=True))
        subwords = self.tokenizer.encode(text, add_special_tokens=False)
        ids = np.array(subwords.ids, dtype=np.int64)
        lengths = np.array([len(form) for form in forms], dtype=np.int64)
        starts = np.cumsum(lengths + np.array([len(gap) for gap in gaps], dtype=np.int64)) - lengths
        first = np.searchsorted([end for _, end in subwords.offsets], starts, side="right")
        first = np.minimum(first, max(len(ids) - 1, 0))

        opens_segment = np.array([gap == _SEGMENT_GAP for gap in gaps], dtype=bool)
        opens_sentence = opens_segment | _sentence_starts(forms, gaps)
        spaced = np.array([bool(gap) for gap in gaps], dtype=bool)
        blocks = [0, *(first[opens_segment] if window_per_segment else ()), len(ids)]
        cuts = [0]
        for end in blocks[1:] if forms else ():
            cuts += _cut(cuts[-1], end, self.window, (first[opens_sentence], first[spaced]))
        window = np.searchsorted(cuts[1:-1], first, side="right")
        opens_sentence[1:] |= window[1:] != window[:-1]
        return Layout(
            forms=forms,
            spans=spans[:, :2],
            token_spans=spans[:, 2:],
            segment=np.cumsum(opens_segment),
            sentence=np.cumsum(opens_sentence),
            window=window,
            position=first - np.array(cuts)[window] + 1,
            windows=[np.r_[self._opening, ids[a:b], self._closing] for a, b in zip(cuts, cuts[1:])],
        )


_SEGMENT_GAP = "\n "


def _words(document: Document) -> tuple[list[str], Indices, list[str]]:
    """Each word's form, its own and its token's span, and the white space that the encoder sees before it."""
    text = document.text
    forms: list[str] = []
    spans: list[tuple[int, int, int, int]] = []
    gaps: list[str] = []
    previous_end = 0
    for segment in document.segments:
        gap = _SEGMENT_GAP if forms else " "
        for start, end in segment.tokens:
            token = text[start:end]
            found = [(start, end)] if token.isalnum() else [m.span() for m in WORD.finditer(text, start, end)]
            for a, b in found:
                forms.append(plain(text[a:b]))
                spans.append((a, b, start, end))
                gaps.append(gap or (" " if plain(text[previous_end:a]) else ""))
                gap, previous_end = "", b
    return forms, np.array(spans, dtype=np.int64).reshape(-1, 4), gaps


def _sentence_starts(forms: list[str], gaps: list[str]) -> NDArray[np.bool_]:
    """Marks only sure starts. No mention crosses one, so `St. Louis` must not be cut; a miss costs nothing."""
    starts = np.zeros(len(forms), dtype=bool)
    for i in range(2, len(forms)):
        if gaps[i] and (forms[i][:1].isupper() or forms[i] == '"'):
            stop = i - 2 if forms[i - 1] == '"' else i - 1
            before = forms[stop - 1]
            starts[i] = forms[stop] == "." and (len(before) > 5 or (len(before) > 2 and not before[0].isupper()))
    return starts


def _cut(start: int, end: int, limit: int, choices: Sequence[Indices]) -> list[int]:
    """The ends of windows of about equal size, taken from the first of `choices` that has one in reach."""
    cuts = []
    while end - start > limit:
        aim = start + (end - start) // math.ceil((end - start) / limit)
        cut = aim
        for places in choices:
            low, high = np.searchsorted(places, [start + limit // 4, start + limit], side="right")
            if high > low:
                cut = int(places[low + np.abs(places[low:high] - aim).argmin()])
                break
        cuts.append(start := cut)
    return [*cuts, end]
