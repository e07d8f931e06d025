"""The losses of the three heads on one example."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rufes.config import LossWeights
from rufes.coref.pairs import Candidates
from rufes.document import Mention, group_by_entity
from rufes.encoding.layout import Indices
from rufes.encoding.states import Encoding
from rufes.heads import Heads
from rufes.retyping.labels import LabelSet
from rufes.retyping.network import Side
from rufes.tagging.network import TagHead

_N_SHORTLISTED = 20
_N_SHARED_NEGATIVES = 1500
_TYPICAL_MENTIONS = 60
_PRONOUN_WEIGHT = 0.5
"""A pronoun carries its entity's types, which its own window often cannot show."""
_MISSED_MENTIONS = 0.05
"""The share of mentions hidden from the entity-level losses, as the tagger will miss some."""


@dataclass(frozen=True)
class EncodedLabels:
    labels: LabelSet
    phrase_states: Tensor


@dataclass(frozen=True)
class Objectives:
    heads: Heads
    weights: LossWeights
    types: EncodedLabels
    ultrafine: EncodedLabels | None

    def document(self, encoding: Encoding, mentions: Sequence[Mention], rng: np.random.Generator) -> dict[str, Tensor]:
        """The weighted losses on a document with gold mentions, types and entities."""
        ranges = encoding.layout.locate(mentions)
        losses = self._tagging(encoding, mentions, ranges)
        if mentions:
            kept = rng.random(len(mentions)) >= _MISSED_MENTIONS
            kept[0] = True
            losses |= self._typing(encoding, mentions, ranges, kept)
            losses |= self._coreference(encoding, [m for m, keep in zip(mentions, kept) if keep], ranges[kept])
        # A long document counts for more than a short one, though not in proportion.
        scale = 1 / math.sqrt(max(len(mentions), 10) * _TYPICAL_MENTIONS)
        return {name: loss * getattr(self.weights, name) * scale for name, loss in losses.items()}

    def sentences(self, encoding: Encoding, mentions: Sequence[Mention], rng: np.random.Generator) -> dict[str, Tensor]:
        """The weighted loss on spans with free-form labels, against negatives that the batch shares."""
        assert self.ultrafine is not None
        vocabulary = self.ultrafine.labels
        negatives = rng.permutation(len(vocabulary.names))[:_N_SHARED_NEGATIVES]
        drawn = np.union1d(negatives, [vocabulary.index[label] for m in mentions for label in m.labels])
        labels = LabelSet.from_vocabulary([vocabulary.names[i] for i in drawn])
        retyper = self.heads.retyper
        label_side = retyper.labels(labels, self.ultrafine.phrase_states[encoding.tensor(drawn)])
        queries = retyper.mentions(encoding, encoding.layout.locate(mentions))
        loss = self._label_loss(queries, label_side, labels, [[m.text] for m in mentions], [m.labels for m in mentions])
        return {"ultrafine": loss.mean() * self.weights.ultrafine}

    def _tagging(self, encoding: Encoding, mentions: Sequence[Mention], ranges: Indices) -> dict[str, Tensor]:
        tagger, layout = self.heads.tagger, encoding.layout
        bounds = layout.window_bounds
        features = torch.cat([tagger(encoding, a, b) for a, b in zip(bounds, bounds[1:]) if b > a])
        losses = {}
        for name, head in tagger.heads.items():
            classes = [(m.kind,) if name == "kind" else m.types for m in mentions]
            targets = encoding.tensor(_tag_targets(head, classes, ranges, layout.sentence))
            losses[name] = head.loss(features, targets, layout.sentence)
        return {"kind": losses.pop("kind"), "levels": torch.stack(list(losses.values())).sum()}

    def _typing(
        self, encoding: Encoding, mentions: Sequence[Mention], ranges: Indices, kept: np.ndarray
    ) -> dict[str, Tensor]:
        retyper, labels = self.heads.retyper, self.types.labels
        label_side = retyper.labels(labels, self.types.phrase_states)
        queries = retyper.mentions(encoding, ranges)
        each = self._label_loss(queries, label_side, labels, [[m.text] for m in mentions], [m.types for m in mentions])
        weights = each.new_tensor([_PRONOUN_WEIGHT if m.kind == "PRO" else 1 for m in mentions])

        groups = [[i for i in group if kept[i]] or group for group in group_by_entity(mentions)]
        entities = retyper.entities(queries.summary, groups, [m.kind for m in mentions])
        texts = [[mentions[i].text for i in group] for group in groups]
        gold = [[name for i in group for name in mentions[i].types] for group in groups]
        return {
            "mention_types": (each * weights).sum(),
            "entity_types": self._label_loss(entities, label_side, labels, texts, gold).sum(),
        }

    def _label_loss(
        self,
        queries: Side,
        label_side: Side,
        labels: LabelSet,
        texts: Sequence[Sequence[str]],
        gold: Sequence[Sequence[str]],
    ) -> Tensor:
        """[n] the loss of each query, over the labels at the top or just below one of its gold labels."""
        device = queries.summary.device
        present = np.zeros((len(gold), len(labels.names) + 1), dtype=np.float32)
        present[:, -1] = 1
        for row, names in enumerate(gold):
            present[row, [labels.index[name] for name in names]] = 1
        targets = torch.as_tensor(present[:, :-1], device=device)
        asked = torch.as_tensor(present[:, labels.parents], device=device)
        retyper = self.heads.retyper
        dot = retyper.dot_logits(queries, label_side, torch.as_tensor(labels.matches(texts), device=device))
        refined = retyper.refine(queries, label_side, dot, dot.detach() + 1e3 * asked, _N_SHORTLISTED)
        losses = [
            functional.binary_cross_entropy_with_logits(x, targets, asked, reduction="none") for x in (dot, refined)
        ]
        return (losses[0] + losses[1]).sum(1) / 2

    def _coreference(self, encoding: Encoding, mentions: Sequence[Mention], ranges: Indices) -> dict[str, Tensor]:
        candidates = Candidates(encoding.layout, mentions, ranges)
        scorer = self.heads.coref
        scores = scorer(scorer.mentions(encoding, ranges), candidates, 0, len(mentions))
        entity = np.unique([m.entity for m in mentions], return_inverse=True)[1]
        real = candidates.antecedents >= 0
        same = (entity[candidates.antecedents] == entity[:, None]) & real
        right = encoding.tensor(np.concatenate([~same.any(1, keepdims=True), same], axis=1))
        return {
            "antecedents": -scores.ranking.masked_fill(~right, -1e4).logsumexp(1).sum(),
            "pairs": functional.binary_cross_entropy_with_logits(
                scores.same_entity, encoding.tensor(same).float(), encoding.tensor(real).float(), reduction="sum"
            ),
        }


def _tag_targets(head: TagHead, classes: Sequence[Sequence[str]], ranges: Indices, sentence: Indices) -> np.ndarray:
    """[n_words, n_tags] each word's share in each tag: a mention may have several types at one level."""
    index = {name: i for i, name in enumerate(head.classes)}
    targets = np.zeros((len(sentence), 1 + 2 * len(index)), dtype=np.float32)
    targets[:, 0] = 1
    for names, (start, end) in zip(classes, ranges, strict=True):
        begins = np.array([1 + 2 * index[name] for name in names if name in index])
        for word in range(start, end) if len(begins) else ():
            continues = word > start and sentence[word] == sentence[word - 1]
            targets[word, 0] = 0
            targets[word, begins + continues] = 1 / len(begins)
    return targets
