"""Makes each mention's types one subtree of the ontology."""

from dataclasses import replace

from rufes.document import Document, Mention
from rufes.ontology import top_level


def make_consistent(document: Document) -> Document:
    return document.with_mentions(map(_repair, document.mentions))


def _repair(mention: Mention) -> Mention:
    """Keeps the top-level type with the most confident type under it, so that a deeper level corrects its parents.

    `LOC` at 0.6 with `GPE.ProvinceState` at 0.8 becomes `GPE` and `GPE.ProvinceState`.
    """
    if sum("." not in name for name in mention.types) < 2:
        return mention
    top = top_level(max(mention.types, key=lambda name: (mention.scores.get(name, 0), name.count("."))))
    return replace(mention, types=tuple(name for name in mention.types if top_level(name) == top))
