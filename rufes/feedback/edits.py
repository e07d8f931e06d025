"""The changes that rules make to one document's mentions."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rufes.document import Mention, Span
from rufes.feedback.matching import Matcher, Text, has_type
from rufes.feedback.rules import Rule
from rufes.formats.tab import parse_span
from rufes.ontology import Ontology, lineage, top_level
from rufes.wordforms import content_words


class Editor:
    """Holds mentions under fixed numbers. Each action takes a rule and the numbers of the mentions it matched."""

    def __init__(
        self,
        text: Text,
        mentions: Iterable[Mention],
        ontology: Ontology,
        pinned: Collection[Span],
        on_change: Callable[[int], None],
    ) -> None:
        self.text = text
        self.mentions = dict(enumerate(mentions))
        self.cause = ""
        """What to record in a mention that changes."""
        self.dropped: list[Mention] = []
        self._ontology = ontology
        self._pinned = pinned
        self._on_change = on_change
        self._n_numbers = len(self.mentions)
        self._entities: dict[str, set[int]] = {}
        for n, mention in self.mentions.items():
            self._entities.setdefault(mention.entity, set()).add(n)

    def drop(self, matched: Iterable[int]) -> None:
        for n in matched:
            mention = self.mentions.pop(n)
            self._entities[mention.entity].remove(n)
            self.dropped.append(replace(mention, rules=(self.cause,)))

    def extent(self, rule: Rule, matched: Iterable[int]) -> None:
        """Mentions inside the new extent are absorbed. A general rule does not cut into a neighbour."""
        assert rule.extent is not None
        given = parse_span(rule.extent)
        places = [given[1:]] if given else [self.text.widen(span) for span in self.text.find(rule.extent)]
        for n in matched:
            old = self.mentions.get(n)
            near = [span for span in places if span and old and (given or _overlap(span, old.span))]
            if old is None or not near or old.span in near or near[0][1] > len(self.text.text):
                continue
            start, end = near[0]
            touched = [k for k, other in self.mentions.items() if k != n and _overlap(other.span, near[0])]
            inside = [k for k in touched if start <= self.mentions[k].start and self.mentions[k].end <= end]
            if rule.match.span or inside == touched:
                self.drop(inside)
                self._update(n, start=start, end=end, text=self.text.text[start:end])

    def add(self, rule: Rule, spans: Iterable[Span]) -> None:
        """A general rule adds only where there is no mention. A new name joins an entity of that name and type."""
        assert rule.add is not None
        types = self._ontology.close(rule.add.type)
        for start, end in spans:
            others = self.mentions.values()
            if any(m.span == (start, end) or (not rule.match.span and _overlap(m.span, (start, end))) for m in others):
                continue
            string = self.text.text[start:end]
            joins = rule.add.kind == "NAM" and not rule.match.span
            namesakes = [m for m in others if joins and content_words(m.text) == content_words(string)]
            entity = next((m.entity for m in namesakes if has_type(m, map(top_level, types))), self._new_entity(start))
            n, self._n_numbers = self._n_numbers, self._n_numbers + 1
            self.mentions[n] = Mention(
                start=start, end=end, text=string, kind=rule.add.kind, entity=entity, types=types, rules=(self.cause,)
            )
            self._entities.setdefault(entity, set()).add(n)
            self._on_change(n)

    def split(self, matched: Sequence[int]) -> None:
        """The matched mentions of each entity leave it together."""
        groups: dict[str, list[int]] = {}
        for n in matched:
            groups.setdefault(self.mentions[n].entity, []).append(n)
        for entity, group in groups.items():
            if len(group) < len(self._entities[entity]):
                new = self._new_entity(self.mentions[group[0]].start)
                for n in group:
                    self._update(n, entity=new)

    def join(self, matched: Sequence[int], target: Matcher, *, whole_entity: bool) -> None:
        """Moves each mention, or its entity, to that of the nearest earlier target (else the first), and its types."""
        found = [n for n, mention in self.mentions.items() if target.accepts(mention, self.text)]
        found.sort(key=lambda n: self.mentions[n].span)
        for n in matched:
            mention = self.mentions[n]
            earlier = [k for k in found if self.mentions[k].span < mention.span]
            goal = self.mentions[earlier[-1] if earlier else found[0] if found else n]
            if goal.entity != mention.entity:
                for k in sorted(self._entities[mention.entity]) if whole_entity else [n]:
                    self._update(k, entity=goal.entity, types=goal.types)

    def retype(self, rule: Rule, matched: Sequence[int]) -> None:
        """Reaches the rest of each entity too, but for mentions that a `span` rule types or that fail `type`."""
        chosen = set(matched)
        if rule.scope == "entity":
            members = {k for n in matched for k in self._entities[self.mentions[n].entity]}
            chosen.update(k for k in members if self._follows_entity(self.mentions[k], rule))
        for n in sorted(chosen):
            kept = [name for name in self.mentions[n].types if not set(lineage(name)) & set(rule.remove_type)]
            parents = [top_level(name) for name in self.mentions[n].types]
            names = rule.set_type or (*kept, *parents, *rule.add_type)
            # A submission's own types stay even if the ontology lacks them.
            self._update(n, types=tuple(sorted({*names, *self._ontology.close(names)})))

    def _follows_entity(self, mention: Mention, rule: Rule) -> bool:
        return (
            mention.span not in self._pinned
            and (not rule.match.type or has_type(mention, rule.match.type))
            and not has_type(mention, rule.match.not_type)
        )

    def _new_entity(self, start: int) -> str:
        entity = f"r{start}"
        while self._entities.get(entity):
            entity += "+"
        return entity

    def _update(self, n: int, **changes: Any) -> None:
        old = self.mentions[n]
        if set(changes.get("types", ())) == set(old.types):
            del changes["types"]
        if changes:
            new = self.mentions[n] = replace(old, **changes, rules=tuple(dict.fromkeys((*old.rules, self.cause))))
            self._entities[old.entity].remove(n)
            self._entities.setdefault(new.entity, set()).add(n)
            self._on_change(n)


def _overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]
