"""Finds mentions. The kind head owns their boundaries, and every type level is read off those spans."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from rufes.config import TaggerSettings
from rufes.document import KINDS, LEAST_SCORE, Document, Mention
from rufes.encoding.layout import Indices
from rufes.encoding.states import Encoding
from rufes.ontology import Ontology
from rufes.tagging.network import HEADS, Tagger
from rufes.wordforms import head_position

_WINDOWS_AT_ONCE = 8


class TaggerStage:
    def __init__(self, tagger: Tagger, ontology: Ontology, settings: TaggerSettings) -> None:
        self._tagger = tagger
        self._ontology = ontology
        self._settings = settings

    def __call__(self, document: Document, encoding: Encoding) -> Document:
        bounds = sorted(set(encoding.layout.window_bounds.tolist()))
        mentions: list[Mention] = []
        for first in range(0, len(bounds) - 1, _WINDOWS_AT_ONCE):
            for mention in self._find(document, encoding, bounds[first : first + _WINDOWS_AT_ONCE + 1]):
                # Widened to whole tokens, two mentions can meet in one, such as `US/UK`.
                if not mentions or mention.start >= mentions[-1].end:
                    mentions.append(mention)
        return document.with_mentions(mentions)

    def type_mentions(self, document: Document, encoding: Encoding) -> Document:
        """Types the mentions that the document already has, and gives a kind to any without one."""
        layout = encoding.layout
        ranges, bounds = layout.locate(document.mentions), layout.window_bounds
        typed = []
        features = lru_cache(4)(lambda window: self._tagger(encoding, bounds[window], bounds[window + 1]))
        for mention, (start, end) in zip(document.mentions, ranges, strict=True):
            words = torch.stack([features(w)[i - bounds[w]] for i, w in enumerate(layout.window[start:end], start)])
            # A span may be a whole noun phrase. Its last word before any preposition stands for it.
            tags = self._tagger.heads["kind"].emit(words).softmax(1)
            head = head_position([form.lower() for form in layout.forms[start:end]])
            [(types, scores)] = self._types(words[head : head + 1], np.array([0]), given=True)
            kind = mention.kind or KINDS[int(tags[head, 1:].argmax()) // 2]
            typed.append(replace(mention, kind=kind, types=types, scores=scores))
        return document.with_mentions(typed)

    def _find(self, document: Document, encoding: Encoding, bounds: list[int]) -> Iterator[Mention]:
        layout, offset = encoding.layout, bounds[0]
        windows = [self._tagger(encoding, a, b) for a, b in zip(bounds, bounds[1:])]
        features = torch.cat(windows) if len(windows) > 1 else windows[0]
        head = self._tagger.heads["kind"]
        emissions = head.emit(features)
        emissions[:, 0] -= self._settings.mention_bias
        tags = head.decode(emissions, layout.sentence[offset : bounds[-1]])
        words = np.flatnonzero(tags)
        if not len(words):
            return
        # A softmax head may continue a mention that it never began.
        begins = (tags[words] % 2 == 1) | (np.diff(words, prepend=-2) > 1)
        begins[1:] |= np.diff(layout.segment[offset + words]) > 0
        firsts = np.flatnonzero(begins)
        lasts = np.r_[firsts[1:], len(words)] - 1
        inside = 1 - emissions[encoding.tensor(words)].softmax(1)[:, 0].cpu().numpy()
        for start, end, tag, confidence, (types, scores) in zip(
            layout.token_spans[offset + words[firsts], 0].tolist(),
            layout.token_spans[offset + words[lasts], 1].tolist(),
            tags[words[firsts]].tolist(),
            np.minimum.reduceat(inside, firsts).clip(1e-4, 1).tolist(),
            self._types(features.index_select(0, encoding.tensor(words)), firsts),
            strict=True,
        ):
            if types:
                yield Mention(
                    start=start,
                    end=end,
                    text=document.text[start:end],
                    kind=KINDS[(tag - 1) // 2],
                    entity=f"at{start}",
                    types=types,
                    confidence=confidence,
                    scores=scores,
                )

    def _types(
        self, features: Tensor, firsts: Indices, *, given: bool = False
    ) -> list[tuple[tuple[str, ...], dict[str, float]]]:
        """Each mention's best type at each level, which may disagree, and its scores.

        A mention gets no type if its top-level type is not in the ontology, unless it was `given`.
        """
        lengths = np.diff(firsts, append=len(features))[:, None]
        best: list[list[str]] = [[] for _ in firsts]
        scores: list[dict[str, float]] = [{} for _ in firsts]
        for name in HEADS[1:]:
            head = self._tagger.heads[name]
            emissions = head.emit(features)
            if name == "level1":
                emissions[:, 0] = -torch.inf
                if given:
                    emissions[:, 1:][:, np.repeat([c not in self._ontology for c in head.classes], 2)] = -1e4
            tags = np.add.reduceat(emissions.softmax(1).cpu().numpy(), firsts) / lengths
            classes = tags[:, 1::2] + tags[:, 2::2]
            for i, winner in enumerate(np.c_[tags[:, 0], classes].argmax(1).tolist()):
                if winner:
                    best[i].append(head.classes[winner - 1])
            rows, columns = np.nonzero(classes >= LEAST_SCORE)
            for i, c, score in zip(rows.tolist(), columns.tolist(), classes[rows, columns].tolist(), strict=True):
                if head.classes[c] in self._ontology:
                    scores[i][head.classes[c]] = score
        return [
            (self._ontology.close(names) if names[0] in self._ontology else (), {names[0]: LEAST_SCORE} | scored)
            for names, scored in zip(best, scores, strict=True)
        ]
