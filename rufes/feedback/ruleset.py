"""Applies rules to documents.

Rules run in order, each seeing and overriding what earlier ones did: first the general rules of every file,
then those for one span. The run repeats until nothing changes, so applying the rules again changes nothing.
"""

import heapq
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rufes.document import Document, Span
from rufes.feedback.edits import Editor
from rufes.feedback.index import RuleIndex
from rufes.feedback.matching import Matcher, Text
from rufes.feedback.rules import TYPE_ACTIONS, NamedRule
from rufes.ontology import Ontology

logger = logging.getLogger(__name__)

_State = tuple[tuple[Span, str, int, tuple[str, ...]], ...]


class RuleCount(NamedTuple):
    rule: str
    n_matches: int
    n_changes: int


class RuleSet:
    def __init__(self, rules: Sequence[NamedRule], ontology: Ontology) -> None:
        self.names = [name for name, _ in rules]
        self._rules = sorted(rules, key=lambda named: named.rule.match.span is not None)
        self._ontology = ontology
        self._matchers = [Matcher(rule.match) for _, rule in self._rules]
        self._targets = {n: Matcher(m) for n, (_, rule) in enumerate(self._rules) if (m := rule.link or rule.merge)}
        self._actions = [rule.action for _, rule in self._rules]
        self._index = RuleIndex(self._matchers, [action == "add" for action in self._actions])
        self._pinned: dict[str, set[Span]] = {}
        self.documents: set[str] = set()
        """The documents that rules name by a span."""
        for matcher, action in zip(self._matchers, self._actions, strict=True):
            if matcher.place:
                self.documents.add(matcher.place[0])
                if action in TYPE_ACTIONS:
                    self._pinned.setdefault(matcher.place[0], set()).add(matcher.place[1])

    def __call__(self, document: Document) -> Document:
        """The revised document. Its `matches` and its mentions' `rules` say what happened."""
        text = Text(document)
        matched: dict[str, set[Span]] = {}
        history = {_state(document): document}
        current = document
        while True:
            revised = self._run(current, text, matched)
            state = _state(revised) if revised is not current else next(reversed(history))
            if state in history:
                break
            current = history[state] = revised
        cycle = list(history)[list(history).index(state) :]
        if len(cycle) > 1:
            logger.warning("%s: rules undo one another (among %s). Remove one.", document.id, ", ".join(matched))
        # Wherever a cycle is entered its least state is the same, so even that result is stable.
        return replace(history[min(cycle)], matches={name: len(spans) for name, spans in matched.items()})

    def _run(self, document: Document, text: Text, matched: dict[str, set[Span]]) -> Document:
        candidates: dict[int, set[int]] = {n: set() for n in self._index.for_text(text)}
        queue = sorted(candidates)
        position = -1
        touched = False

        def enrol(number: int) -> None:
            for n in self._index.for_mention(editor.mentions[number], text):
                if n > position:
                    if n not in candidates:
                        heapq.heappush(queue, n)
                    candidates.setdefault(n, set()).add(number)

        def changed(number: int) -> None:
            nonlocal touched
            touched = True
            enrol(number)

        editor = Editor(text, document.mentions, self._ontology, self._pinned.get(document.id, ()), changed)
        for number in editor.mentions:
            enrol(number)
        while queue:
            position = heapq.heappop(queue)
            if spans := self._apply(position, sorted(candidates[position]), editor):
                matched.setdefault(self._rules[position].name, set()).update(spans)
        if not touched and not editor.dropped:
            return document
        dropped = {mention.span: mention for mention in (*editor.dropped, *document.dropped)}
        return replace(document.with_mentions(editor.mentions.values()), dropped=tuple(dropped.values()))

    def _apply(self, position: int, candidates: list[int], editor: Editor) -> list[Span]:
        (name, rule), matcher, action = self._rules[position], self._matchers[position], self._actions[position]
        editor.cause = f"{name}: {action}"
        if action == "add":
            spans = matcher.search(editor.text)
            editor.add(rule, spans)
            return spans
        matched = [n for n in candidates if n in editor.mentions and matcher.accepts(editor.mentions[n], editor.text)]
        spans = [editor.mentions[n].span for n in matched]
        if not matched:
            return spans
        if action == "drop":
            editor.drop(matched)
        elif action == "extent":
            editor.extent(rule, matched)
        elif action == "split":
            editor.split(matched)
        elif action in TYPE_ACTIONS:
            editor.retype(rule, matched)
        else:
            editor.join(matched, self._targets[position], whole_entity=action == "merge")
        return spans


@dataclass
class RuleTally:
    """How often each rule matched, and how many mentions it changed, over many documents."""

    matches: Counter[str] = field(default_factory=Counter)
    changes: Counter[str] = field(default_factory=Counter)

    def add(self, document: Document) -> None:
        self.matches.update(document.matches)
        changed = (*document.mentions, *document.dropped)
        self.changes.update(cause.rpartition(": ")[0] for mention in changed for cause in mention.rules)

    def report(self, rules: RuleSet) -> list[RuleCount]:
        return [RuleCount(name, self.matches[name], self.changes[name]) for name in rules.names]


def _state(document: Document) -> _State:
    """What rules can see and change, with entities numbered so that their ids do not count."""
    numbers: dict[str, int] = {}
    return tuple(
        (m.span, m.kind, numbers.setdefault(m.entity, len(numbers)), tuple(sorted(m.types))) for m in document.mentions
    )
