"""The labels that the re-typer scores: their text, their encodings and their tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rufes.encoding.layout import Indices
from rufes.encoding.states import padded_ranges
from rufes.ontology import Ontology
from rufes.wordforms import head_position, lemmas

N_MATCH_FEATURES = 2
_LONGEST_MATCH = 4


@dataclass(frozen=True)
class LabelSet:
    names: tuple[str, ...]
    phrases: tuple[tuple[str, ...], ...]
    parents: tuple[int, ...]
    """Each label's parent, or -1. A label's logit is for the label given its parent."""

    @classmethod
    def from_ontology(cls, ontology: Ontology) -> LabelSet:
        index: dict[str | None, int] = {name: i for i, name in enumerate(ontology.names)}
        parents = tuple(index.get(ontology.parent(name), -1) for name in ontology.names)
        return cls(ontology.names, tuple(map(ontology.phrases, ontology.names)), parents)

    @classmethod
    def from_vocabulary(cls, names: Sequence[str]) -> LabelSet:
        """Free-form labels such as `tennis_player`, with no tree."""
        return cls(tuple(names), tuple((name.replace("_", " "),) for name in names), (-1,) * len(names))

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    @cached_property
    def all_phrases(self) -> list[str]:
        return [phrase for phrases in self.phrases for phrase in phrases]

    @cached_property
    def phrase_rows(self) -> tuple[Indices, np.ndarray]:
        """[n_labels, most phrases] each label's places in `all_phrases`, and the mask of the real ones."""
        ends = np.cumsum([len(phrases) for phrases in self.phrases])
        return padded_ranges(np.stack([np.r_[0, ends[:-1]], ends], axis=1))

    @cached_property
    def ancestry(self) -> Indices:
        """[depth, n_labels] each label, its parent, its grandparent and so on; -1 past the top."""
        parents = np.array([*self.parents, -1])
        rows = [np.arange(len(self.names))]
        while (parents[rows[-1]] >= 0).any():
            rows.append(parents[rows[-1]])
        return np.stack(rows)

    @cached_property
    def _by_phrase(self) -> dict[tuple[str, ...], list[int]]:
        found: dict[tuple[str, ...], list[int]] = {}
        for label, phrases in enumerate(self.phrases):
            for phrase in phrases:
                found.setdefault(lemmas(phrase), []).append(label)
        return found

    def matches(self, texts: Sequence[Sequence[str]]) -> np.ndarray:
        """[n, n_labels, 2] whether a phrase of the label, or of one below it, is in any of a row's texts.

        The first flag is for a phrase that holds the text's head, the second for one elsewhere in it.
        """
        flags = np.zeros((len(texts), len(self.names), N_MATCH_FEATURES), dtype=np.float32)
        for row, group in enumerate(texts):
            for words in {lemmas(text) for text in group}:
                head = head_position(words)
                for start in range(len(words)):
                    for end in range(start + 1, min(start + _LONGEST_MATCH, len(words)) + 1):
                        for label in self._by_phrase.get(words[start:end], ()):
                            while label >= 0:
                                flags[row, label, 0 if start <= head < end else 1] = 1
                                label = self.parents[label]
        return flags
