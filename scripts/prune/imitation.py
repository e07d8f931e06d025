"""How far a student encoder is from its teacher, in its states and in what the teacher's heads make of them."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rufes.coref.pairs import Candidates
from rufes.document import Document
from rufes.encoding.states import Encoding
from rufes.encoding.transformer import Transformer
from rufes.heads import Heads
from rufes.pipeline import Pipeline
from rufes.retyping.labels import LabelSet

_WEIGHTS = {"states": 0.3, "kind": 1.5, "levels": 0.2, "summaries": 1, "types": 0.25, "antecedents": 1.5, "pairs": 0.1}
_TEMPERATURE = 1.5
"""The teacher is too sure of the text that it was trained on."""
_TYPICAL_MENTIONS = 80


class Imitation:
    def __init__(self, teacher: Pipeline, heads: Heads) -> None:
        """`heads` are the teacher's, in torch: its pipeline's may be in int8, which passes no gradient."""
        self._engine, self._tag = teacher.engine, dict(teacher.stages)["tagger"]
        self.splitter = teacher.engine.splitter
        self._heads = heads.requires_grad_(False)
        self._labels = LabelSet.from_ontology(teacher.ontology)
        phrases = self._engine.encode_phrases(self._labels.all_phrases).to(self._heads.standardise.mean)
        self._label_side = self._heads.retyper.labels(self._labels, phrases)

    def losses(self, student: Transformer, document: Document) -> dict[str, Tensor]:
        """The weighted losses, on the mentions that the teacher finds."""
        layout = self.splitter(document)
        with torch.no_grad():
            wanted = self._heads.read(layout, self._engine.runtime(layout.windows))
            document = self._tag(document, wanted)
        both = self._heads.read(layout, student(layout.windows)), wanted
        losses = self._on_words(*both) | (self._on_mentions(document, *both) if document.mentions else {})
        return {name: loss * _WEIGHTS[name] / _TYPICAL_MENTIONS for name, loss in losses.items()}

    def _on_words(self, given: Encoding, wanted: Encoding) -> dict[str, Tensor]:
        tagger, bounds = self._heads.tagger, np.unique(given.layout.window_bounds)
        features = [torch.cat([tagger(e, a, b) for a, b in zip(bounds, bounds[1:])]) for e in (given, wanted)]
        tags = {name: _divergence(*map(head.emit, features)).sum() for name, head in tagger.heads.items()}
        inside = 1 - tagger.heads["kind"].emit(features[1]).softmax(1)[:, 0]
        states = (given.states - wanted.states).square().mean(1) @ (0.1 + inside)
        return {"states": states, "kind": tags.pop("kind"), "levels": sum(tags.values())}

    def _on_mentions(self, document: Document, *both: Encoding) -> dict[str, Tensor]:
        layout, mentions, retyper, coref = both[0].layout, document.mentions, self._heads.retyper, self._heads.coref
        ranges = layout.locate(mentions)
        queries = [retyper.mentions(encoding, ranges) for encoding in both]
        matches = both[0].tensor(self._labels.matches([[mention.text] for mention in mentions]))
        types = [retyper.dot_logits(side, self._label_side, matches) for side in queries]
        parent_holds = functional.pad(types[1].sigmoid(), (0, 1), value=1)[:, self._labels.ancestry[1:]].prod(1)
        candidates = Candidates(layout, mentions, ranges)
        links = [coref(coref.mentions(encoding, ranges), candidates, 0, len(mentions)) for encoding in both]
        return {
            "summaries": (queries[0].summary - queries[1].summary).square().mean(1).sum(),
            "types": (_divergence(*map(_yes_or_no, types)) * parent_holds).sum(),
            "antecedents": _divergence(*(scores.ranking for scores in links)).sum(),
            "pairs": _divergence(*(_yes_or_no(scores.same_entity) for scores in links)).sum(),
        }


def _yes_or_no(logits: Tensor) -> Tensor:
    return torch.stack([logits, torch.zeros_like(logits)], dim=-1)


def _divergence(given: Tensor, wanted: Tensor) -> Tensor:
    """Kullback-Leibler, between softened logits."""
    given, wanted = ((logits / _TEMPERATURE).log_softmax(-1) for logits in (given, wanted))
    return functional.kl_div(given, wanted, reduction="none", log_target=True).sum(-1) * _TEMPERATURE
