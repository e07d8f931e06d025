"""The three networks that read the encoder's states."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from rufes.config import ModelConfig
from rufes.coref.network import AntecedentScorer
from rufes.encoding.layout import Layout
from rufes.encoding.states import Encoding, Standardiser
from rufes.ontology import Ontology
from rufes.retyping.network import Retyper
from rufes.tagging.network import Tagger


class Heads(nn.Module):
    def __init__(self, config: ModelConfig, state_width: int, ontology: Ontology) -> None:
        super().__init__()
        self.standardise = Standardiser(state_width)
        self.tagger = Tagger(config.tagger, state_width, ontology)
        self.retyper = Retyper(config.retyper, state_width)
        self.coref = AntecedentScorer(config.coref, state_width)

    def read(self, layout: Layout, windows: Iterable[Tensor]) -> Encoding:
        """Gives each word the state of its first subword, from each window's [n_subwords, state_width]."""
        bounds, positions = layout.window_bounds, torch.as_tensor(layout.position, device=self.standardise.mean.device)
        words = self.standardise.mean.new_empty(len(layout), len(self.standardise.mean))
        for states, start, end in zip(windows, bounds[:-1], bounds[1:], strict=True):
            words[start:end] = self.standardise(states.index_select(0, positions[start:end]).float())
        return Encoding(layout, words)
