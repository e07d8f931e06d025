"""Starts new heads from trained ones, whose ontology may differ."""

import torch

from rufes.heads import Heads


def transfer_heads(trained: Heads, new: Heads) -> None:
    """Copies every weight; a type's tags move with its name, and a new type's keep their fresh values."""
    shared = {name: weight for name, weight in trained.state_dict().items() if not name.startswith("tagger.heads.")}
    new.load_state_dict(shared, strict=False)
    for name, head in new.tagger.heads.items():
        old = trained.tagger.heads[name]
        pairs = [(0, 0)] + [
            (2 * i + part, 2 * old.classes.index(label) + part)
            for i, label in enumerate(head.classes)
            if label in old.classes
            for part in (1, 2)
        ]
        to, source = torch.tensor(pairs).T
        with torch.no_grad():
            for (key, weight), old_weight in zip(head.named_parameters(), old.parameters(), strict=True):
                if key == "crf.transitions":
                    weight[to[:, None], to] = old_weight[source[:, None], source].to(weight)
                else:
                    weight[to] = old_weight[source].to(weight)
