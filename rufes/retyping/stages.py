"""The stages that score types from their text: for each mention, then for each entity."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rufes.config import EntityTypeSettings, UltrafineSettings
from rufes.document import LEAST_SCORE, Document, Mention
from rufes.encoding.states import Encoding
from rufes.retyping.scorer import LabelScorer

Scores = Mapping[str, float]
_MOST_LABELLED_MENTIONS = 8


def _batches[Item](items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@dataclass(frozen=True)
class TypeMixer:
    """Averages the re-typer's scores with earlier ones, for the types that the tagger knows."""

    scorer: LabelScorer

    def __call__(self, earlier: Sequence[Scores], probabilities: np.ndarray, weight: float) -> Sequence[Scores]:
        labels = self.scorer.labels
        mixed = weight * self.scorer.marginals(probabilities)
        for row, scores in zip(mixed, earlier, strict=True):
            for name, score in scores.items():
                row[labels.index[name]] += (1 - weight) * score
        # A new type has only the re-typer's word for it. A new top-level type has no mentions to go on.
        for i in self.scorer.new:
            parent = labels.parents[i]
            mixed[:, i] = mixed[:, parent] * probabilities[:, i] if parent >= 0 else 0
        plausible = mixed >= np.minimum(LEAST_SCORE, mixed.max(1, keepdims=True))
        found: list[dict[str, float]] = [{} for _ in earlier]
        for (n, i), score in zip(np.argwhere(plausible).tolist(), mixed[plausible].tolist(), strict=True):
            found[n][labels.names[i]] = score
        return found


@dataclass(frozen=True)
class RetyperStage:
    mixer: TypeMixer
    weight: float
    select: Callable[[Scores], tuple[str, ...]]

    def __call__(self, document: Document, encoding: Encoding) -> Document:
        scorer = self.mixer.scorer
        return document.with_mentions(
            replace(mention, scores=scores, types=self.select(scores))
            for batch in _batches(document.mentions, scorer.batch_size)
            for mention, scores in zip(
                batch, self.mixer([m.scores for m in batch], scorer.mentions(encoding, batch), self.weight), strict=True
            )
        )


@dataclass(frozen=True)
class EntityTypeStage:
    """Types belong to entities: a title types the name beside it, and the name types its pronouns."""

    mixer: TypeMixer | None
    """Without the re-typer, an entity's scores are only its mentions' votes."""
    settings: EntityTypeSettings
    select: Callable[[Scores], tuple[str, ...]]

    def __call__(self, document: Document, encoding: Encoding) -> Document:
        mentions: list[Mention] = []
        for batch in _batches([entity.mentions for entity in document.entities], 128):
            pooled: Sequence[Scores] = [self._vote(entity) for entity in batch]
            if self.mixer is not None:
                pooled = self.mixer(pooled, self.mixer.scorer.entities(encoding, batch), self.settings.weight)
            for entity, scores in zip(batch, pooled, strict=True):
                types = self.select(scores)
                mentions += [replace(mention, scores=scores, types=types) for mention in entity]
        return document.with_mentions(mentions)

    def _vote(self, mentions: Sequence[Mention]) -> Scores:
        weights = [self.settings.pronoun_weight if mention.kind == "PRO" else 1 for mention in mentions]
        total = sum(weights)
        votes: dict[str, float] = {}
        for mention, weight in zip(mentions, weights, strict=True):
            for name, score in mention.scores.items():
                votes[name] = votes.get(name, 0) + score * weight / total
        return votes


@dataclass(frozen=True)
class UltrafineStage:
    """Labels each entity from its first names and nominals. It gets the likeliest label if none passes."""

    scorer: LabelScorer
    settings: UltrafineSettings

    def __call__(self, document: Document, encoding: Encoding) -> Document:
        labelled: list[Mention] = []
        for batch in _batches(document.entities, 32):
            read = [([m for m in e.mentions if m.kind != "PRO"] or e.mentions)[:_MOST_LABELLED_MENTIONS] for e in batch]
            parts = _batches([mention for mentions in read for mention in mentions], self.scorer.batch_size)
            probabilities = np.concatenate([self.scorer.mentions(encoding, part) for part in parts])
            for entity, rows in zip(
                batch, np.split(probabilities, np.cumsum([len(r) for r in read])[:-1]), strict=True
            ):
                # Halfway between the mean and the maximum: one mention may be all that shows a label.
                scores = (rows.mean(0) + rows.max(0)) / 2
                chosen = np.flatnonzero(scores >= min(self.settings.threshold, scores.max()))
                labels = tuple(self.scorer.labels.names[i] for i in chosen[np.argsort(-scores[chosen], kind="stable")])
                labelled += [replace(mention, labels=labels) for mention in entity.mentions]
        return document.with_mentions(labelled)
