"""Unlabelled text, from which passages are drawn at random."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

import rufes

_WORD = re.compile(r"(?<![\w'’.])[^\W\d_]{3,}(?![\w]|['’]t)")
_COMMON = 1 / 5000
"""Words above this frequency are never swapped: they hold the sentence together."""
_NAME_SWAPS, _OTHER_SWAPS = 0.5, 0.04


class Passages:
    def __init__(self, documents: Iterable[rufes.Document]) -> None:
        segments = [(d.text[s.start : s.end], len(s.tokens)) for d in documents for s in d.segments]
        self._segments = [text for text, _ in segments]
        self._ends = np.cumsum([n_tokens for _, n_tokens in segments])
        counts = Counter(word for text in self._segments for word in _WORD.findall(text))
        rare = [word for word, count in counts.items() if count < _COMMON * self._ends[-1]]
        names = [word for word in rare if word.istitle() and word.lower() not in counts]
        others = [word for word in rare if word.islower()]
        self._swaps = dict.fromkeys(names, (names, _NAME_SWAPS)) | dict.fromkeys(others, (others, _OTHER_SWAPS))

    def draw(self, n_tokens: int, rng: np.random.Generator) -> rufes.Document:
        """Whole segments, of about `n_tokens` together. In half the passages, some words are swapped for others."""
        first, last = np.searchsorted(self._ends, rng.integers(self._ends[-1]) + np.array([0, n_tokens]))
        text = "\n\n".join(self._segments[first : max(last, first + 1)])
        return rufes.from_text(self._swapped(text, rng) if rng.random() < 0.5 else text)

    def _swapped(self, text: str, rng: np.random.Generator) -> str:
        """A word changes everywhere or nowhere, so that a name still matches its other mentions."""
        changes = {}
        for word in dict.fromkeys(_WORD.findall(text)):
            alike, share = self._swaps.get(word, ([], 0))
            changes[word] = alike[rng.integers(len(alike))] if rng.random() < share else word
        return _WORD.sub(lambda match: changes[match[0]], text)
