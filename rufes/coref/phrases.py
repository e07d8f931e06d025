"""Carries another system's clusters of whole noun phrases over to our head-word mentions."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scipy.cluster.hierarchy import DisjointSet

from rufes.document import Document, Mention, Span
from rufes.ontology import top_level
from rufes.wordforms import content_words, without_clitic

_AFTER_HEAD = re.compile(
    r"""['’]?s?["”]?(\s*$|\s*[,(:;–—]|\s+-|\s+\w{3,}(ed|ing)\s|\s+(of|in|at|on|for|from|to|with|by|near|like|between|"""
    r"""under|over|about|against|who|whom|whose|which|that|where|here|there|\w+sel(f|ves)|all|both)\b)"""
)
"""The end of the phrase, or the start of something that modifies the head from behind."""
_BEFORE_MODIFIER = re.compile(r"\S\s+(of|in|at|on|for|from|to|with|by|about|who|which|that|and|or)\s")


def find_head(document: Document, phrase: Span) -> int | None:
    """The position of the mention that heads a phrase. `the firm's profit` and `Ann and Bo` have none."""
    start, end = phrase
    reached = start
    for i in range(bisect_left(document.mentions, start, key=lambda m: m.start), len(document.mentions)):
        mention = document.mentions[i]
        bare_end = mention.start + len(without_clitic(mention.text))
        if bare_end > end or _BEFORE_MODIFIER.search(document.text, max(reached - 1, start), mention.start):
            return None
        if _AFTER_HEAD.match(document.text, bare_end, end):
            return i
        reached = mention.end
    return None


def adopt_clusters(document: Document, clusters: Iterable[Sequence[Span]]) -> Document:
    """Also joins what such systems leave apart: a title and the name after it, and repeats of a name."""
    mentions = document.mentions
    entities = DisjointSet(range(len(mentions)))
    for cluster in clusters:
        heads = [head for phrase in cluster if (head := find_head(document, phrase)) is not None]
        for head in heads[1:]:
            entities.merge(heads[0], head)
    names: dict[object, int] = {}
    for i, mention in enumerate(mentions):
        if mention.kind == "NAM":
            entities.merge(i, names.setdefault((content_words(mention.text), _top(mention)), i))
            if i and _is_title(mentions[i - 1], mention, document.text):
                entities.merge(i - 1, i)
    return document.with_mentions(replace(m, entity=str(entities[i])) for i, m in enumerate(mentions))


def _is_title(title: Mention, name: Mention, text: str) -> bool:
    adjacent = text[title.end : name.start] == " " and without_clitic(title.text) == title.text
    return adjacent and title.kind == "NOM" and _top(title) == _top(name) == "PER"


def _top(mention: Mention) -> str:
    return top_level(min(mention.types, default=""))
