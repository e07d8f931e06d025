"""Each mention's candidate antecedents, and what spelling and position say of each pair.

The candidates are the nearest mentions, and any further back that are spelt alike. Their number is bounded,
so cost is linear in a document's length, yet a name can reach its first mention at any distance.
"""

from collections.abc import Sequence

import numpy as np

from rufes.document import KINDS, Mention
from rufes.encoding.layout import Indices, Layout
from rufes.wordforms import content_words, head_word

N_NEAR = 64
N_FAR = 16
_N_WORDS = 6
_STEM = 4
_MINOR = frozenset({"the", "of", "and", "for", "on", "in", "at", "de", "inc", "corp", "ltd", "co"})
_DISTANCES = np.array([1, 2, 3, 4, 5, 8, 12, 16, 24, 32, 64, 128, 256])
_N_BUCKETS = len(_DISTANCES) + 1
_N_KIND_PAIRS = len(KINDS) ** 2
_N_SPELLINGS = 9
_FEATURE_SIZES = (_N_BUCKETS, _N_BUCKETS, _N_BUCKETS, _N_KIND_PAIRS * _N_SPELLINGS, 4, 8, 4, _N_BUCKETS)
N_FEATURE_VALUES = sum(_FEATURE_SIZES)


class Candidates:
    def __init__(self, layout: Layout, mentions: Sequence[Mention], ranges: Indices) -> None:
        ids: dict[object, int] = {}

        def number(values: Sequence[object]) -> Indices:
            return np.array([ids.setdefault(value, len(ids)) for value in values], dtype=np.int64)

        def table(rows: Sequence[Sequence[str]]) -> Indices:
            padded = np.full((len(rows), _N_WORDS), -1)
            for i, row in enumerate(rows):
                padded[i, : len(row)] = number(row)
            return padded

        spelt = [content_words(mention.text) for mention in mentions]
        words = [([w for w in row if w not in _MINOR] or list(row))[-_N_WORDS:] for row in spelt]
        initials = ["".join(word[0] for word in row) if len(row) > 1 else row[0] for row in words]
        self._text = number(["".join(row) for row in spelt])
        self._head = number([head_word(mention.text) for mention in mentions])
        self._initials = number(initials)
        self._words = table(words)
        self._stems = table([[word[:_STEM] for word in row] for row in words])
        self._kind = np.array([KINDS.index(mention.kind) for mention in mentions], dtype=np.int64)
        self._mentions = mentions
        self._ranges = ranges
        self._sentence = layout.sentence[ranges[:, 0]]
        self._window = layout.window[ranges[:, 0]]
        quotes = np.cumsum([form == '"' for form in layout.forms])
        before_segment = np.r_[0, quotes][np.searchsorted(layout.segment, layout.segment[ranges[:, 0]])]
        self._quotes = quotes[ranges[:, 0]]
        self._quoted = (self._quotes - before_segment) % 2
        keys = [
            [] if mention.kind == "PRO" else [" ".join(row), short, *row[::-1], *(w[:_STEM] for w in row)]
            for mention, row, short in zip(mentions, words, initials, strict=True)
        ]
        near = np.arange(len(mentions))[:, None] - np.arange(1, N_NEAR + 1)
        self.antecedents: Indices = np.concatenate([np.maximum(near, -1), _far(keys)], axis=1)
        """[n_mentions, N_NEAR + N_FAR] earlier mentions, or -1."""

    def full_name(self, i: int) -> int | None:
        """If mention `i` is an acronym, the nearest candidate of its top-level type that spells it out."""
        mention = self._mentions[i]
        if mention.kind != "NAM" or not mention.text.isupper() or sum(map(str.isalpha, mention.text)) < 3:
            return None
        earlier = self.antecedents[i][self.antecedents[i] >= 0]
        spelt_out = earlier[(self._initials[earlier] == self._text[i]) & (self._words[earlier, 1] >= 0)].tolist()
        alike = "NAM", mention.types[:1]
        return next((j for j in spelt_out if (self._mentions[j].kind, self._mentions[j].types[:1]) == alike), None)

    def features(self, i: Indices, j: Indices) -> Indices:
        """[n_pairs, n_features] rows of one embedding table, for mentions `i` and their antecedents `j`."""
        in_j, in_i, shared = _overlap(self._words[i], self._words[j])
        stems_in_j, stems_in_i, stems_shared = _overlap(self._stems[i], self._stems[j])
        same_text, same_head = self._text[i] == self._text[j], self._head[i] == self._head[j]
        acronym = (self._initials[i] == self._text[j]) | (self._initials[j] == self._text[i])
        tests = [same_text, in_j, in_i, acronym, same_head, stems_in_j | stems_in_i, shared, stems_shared]
        spelling = np.select(tests, range(1, _N_SPELLINGS), 0)
        # How many nearer candidates are spelt the same way: the nearest `he` is likelier than the fifth.
        groups = i * _N_SPELLINGS + spelling
        order = np.argsort(groups, kind="stable")
        rank = np.empty_like(order)
        rank[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        columns = [
            _bucket(i - j),
            _bucket(self._ranges[i, 0] - self._ranges[j, 1]),
            _bucket(self._sentence[i] - self._sentence[j]),
            (self._kind[i] * len(KINDS) + self._kind[j]) * _N_SPELLINGS + spelling,
            2 * same_head + (self._words[i, 0] == self._words[j, 0]),
            4 * self._quoted[i] + 2 * self._quoted[j] + (self._quotes[i] == self._quotes[j]),
            2 * (self._window[i] == self._window[j]) + (spelling > 0),
            _bucket(rank) * (spelling > 0),
        ]
        rows: Indices = np.stack(columns, axis=1) + np.cumsum([0, *_FEATURE_SIZES[:-1]])
        return rows


def _bucket(distances: Indices) -> Indices:
    return np.searchsorted(_DISTANCES, distances, side="right")


def _overlap(a: Indices, b: Indices) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For rows of word ids: all of `a` is in `b`, all of `b` is in `a`, and they share any."""
    a, b = np.ascontiguousarray(a.T), np.ascontiguousarray(b.T)
    equal = (a[:, None] == b) & (b >= 0)
    a_found, b_found = equal.any(1), equal.any(0)
    return (a_found | (a < 0)).all(0), (b_found | (b < 0)).all(0), a_found.any(0)


def _far(keys: Sequence[Sequence[str]]) -> Indices:
    """Beyond the near candidates: the first and the latest two mentions under each of a mention's keys."""
    far = np.full((len(keys), N_FAR), -1)
    seen: dict[str, list[int]] = {}
    for i in range(N_NEAR + 1, len(keys)):
        for key in dict.fromkeys(keys[i - N_NEAR - 1]):
            seen.setdefault(key, []).append(i - N_NEAR - 1)
        found = dict.fromkeys(j for key in keys[i] if key in seen for j in (seen[key][0], *seen[key][-2:]))
        chosen = sorted(list(found)[:N_FAR], reverse=True)
        far[i, : len(chosen)] = chosen
    return far
