"""Documents, mentions and entities. Every span is half-open and counts Unicode code points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

Span = tuple[int, int]

KINDS = ("NAM", "NOM", "PRO")
LEAST_SCORE = 0.01
"""A type less likely than this is left out of a mention's scores."""


@dataclass(frozen=True, slots=True)
class Segment:
    """A paragraph or sentence, with the spans of the tokens that can be part of a mention."""

    start: int
    end: int
    tokens: tuple[Span, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A name (NAM), nominal (NOM) or pronoun (PRO) that refers to an entity."""

    start: int
    end: int
    text: str
    kind: str
    entity: str
    """The id that this mention shares with the others of its entity, within the document."""
    types: tuple[str, ...] = ()
    confidence: float = 1.0
    scores: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)
    """The probability of each type that the model found plausible."""
    labels: tuple[str, ...] = ()
    """Free-form ultrafine labels, likeliest first."""
    rules: tuple[str, ...] = ()
    """What feedback rules changed, each as `rule id: action`."""

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass(frozen=True, slots=True)
class Entity:
    """The mentions of one thing in one document, in text order."""

    id: str
    mentions: tuple[Mention, ...]

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(sorted({name for mention in self.mentions for name in mention.types}))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(label for mention in self.mentions for label in mention.labels))

    @property
    def name(self) -> str:
        """The text of the longest name, failing that of the longest nominal or pronoun."""
        return min(self.mentions, key=lambda m: (m.kind != "NAM", m.kind != "NOM", -len(m.text))).text


@dataclass(frozen=True)
class Document:
    """A text, its segments and the mentions found in it, whether gold or predicted."""

    id: str
    text: str = field(repr=False)
    segments: tuple[Segment, ...] = field(repr=False)
    mentions: tuple[Mention, ...] = ()
    dropped: tuple[Mention, ...] = field(default=(), compare=False, repr=False)
    """The mentions that feedback rules removed."""
    matches: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    """In how many places each feedback rule matched."""

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        """The entities, in order of first mention."""
        return tuple(
            Entity(self.mentions[group[0]].entity, tuple(self.mentions[i] for i in group))
            for group in group_by_entity(self.mentions)
        )

    def with_mentions(self, mentions: Iterable[Mention]) -> Document:
        """A copy that holds these mentions, in text order."""
        return replace(self, mentions=tuple(sorted(mentions, key=lambda m: (m.start, m.end))))

    def _repr_html_(self) -> str:
        from rufes.review.notebook import render  # Notebooks look for this method here, on the core type.

        return render(self)


def group_by[Item, Key](items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def group_by_entity(mentions: Sequence[Mention]) -> list[list[int]]:
    """The positions of each entity's mentions, in order of first mention."""
    return list(group_by(range(len(mentions)), lambda i: mentions[i].entity).values())
