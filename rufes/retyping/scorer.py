"""The re-typer's probabilities for one set of labels, whose side of the network is computed once."""

from collections.abc import Collection, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rufes.document import Mention
from rufes.encoding.states import Encoding
from rufes.retyping.labels import LabelSet
from rufes.retyping.network import Retyper, Side

_PAIRS_AT_ONCE = 4096
_NEW_TYPE_PRIOR, _NEW_TYPE_NAMED = -4.0, 7.0
"""Training never showed how rare a new type is, so its logit starts low, and rises where a head word names it."""


class LabelScorer:
    """Probabilities are [n, n_labels], each for a label given its parent; `marginals` multiplies them out."""

    def __init__(
        self, retyper: Retyper, labels: LabelSet, phrase_states: Tensor, n_shortlisted: int, new: Collection[str] = ()
    ) -> None:
        self.labels = labels
        self.new = [i for i, name in enumerate(labels.names) if name in new]
        """The places of the types that the model was not trained on."""
        self._retyper = retyper
        self._n_shortlisted = min(n_shortlisted, len(labels.names))
        self.batch_size = max(_PAIRS_AT_ONCE // self._n_shortlisted, 1)
        with torch.inference_mode():
            self._side = retyper.labels(labels, phrase_states.to(retyper.phrase.weight))

    def mentions(self, encoding: Encoding, mentions: Sequence[Mention]) -> np.ndarray:
        queries = self._retyper.mentions(encoding, encoding.layout.locate(mentions))
        return self._probabilities(queries, [[mention.text] for mention in mentions])

    def entities(self, encoding: Encoding, entities: Sequence[Sequence[Mention]]) -> np.ndarray:
        mentions = [mention for entity in entities for mention in entity]
        summaries = self._retyper.mention_summaries(encoding, encoding.layout.locate(mentions))
        ends = np.cumsum([len(entity) for entity in entities]).tolist()
        groups = [range(start, end) for start, end in zip([0, *ends], ends)]
        queries = self._retyper.entities(summaries, groups, [mention.kind for mention in mentions])
        return self._probabilities(queries, [[mention.text for mention in entity] for entity in entities])

    def marginals(self, probabilities: np.ndarray) -> np.ndarray:
        padded = np.pad(probabilities, ((0, 0), (0, 1)), constant_values=1)
        product: np.ndarray = padded[:, self.labels.ancestry].prod(1)
        return product

    def _probabilities(self, queries: Side, texts: Sequence[Sequence[str]]) -> np.ndarray:
        matches = torch.as_tensor(self.labels.matches(texts), device=queries.summary.device)
        logits = self._retyper.dot_logits(queries, self._side, matches)
        logits[:, self.new] += _NEW_TYPE_PRIOR + _NEW_TYPE_NAMED * matches[:, self.new, 0]
        # Whole rows are gathered much faster than columns.
        priority = functional.pad(functional.logsigmoid(logits).T, (0, 0, 0, 1))[self.labels.ancestry].sum(0).T
        refined = self._retyper.refine(queries, self._side, logits, priority, self._n_shortlisted)
        return refined.sigmoid().cpu().numpy()
