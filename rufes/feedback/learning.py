"""Turns corrections into rules: one for each correction's own span, and general ones where the evidence allows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rufes.document import Span
from rufes.feedback.corrections import EXTRANEOUS, MISSING, WRONG_COREFERENCE, Correction
from rufes.feedback.generalising import Generaliser, new_mention
from rufes.feedback.matching import Text
from rufes.feedback.rules import ACTIONS, Rule
from rufes.formats.tab import format_span, one_line
from rufes.ontology import Ontology, leaves


def learn_rules(corrections: Sequence[Correction], texts: Mapping[str, Text], ontology: Ontology) -> list[Rule]:
    # Later rules name a mention by the extent that earlier ones gave it.
    moved = {(c.document, c.span): c.correct_span for c in corrections if c.correct_span and c.error != MISSING}
    exact = [Rule.model_validate(fields) for c in corrections for fields in _mend(c, moved)]
    general = [Rule.model_validate(fields) for fields in Generaliser(corrections, texts, ontology).rules()]
    return [
        rule.model_copy(update={"id": f"{prefix}-{n}"})
        for prefix, rules in (("general", general), ("span", exact))
        for n, rule in enumerate(sorted(rules, key=lambda rule: ACTIONS.index(rule.action)), 1)
    ]


def _mend(c: Correction, moved: Mapping[tuple[str, Span], Span]) -> Iterator[dict[str, Any]]:
    def now(span: Span) -> dict[str, str]:
        return {"span": format_span(c.document, *moved.get((c.document, span), span))}

    note = {"evidence": f"{c.error}: {one_line(c.text)}"}
    original = {"match": {"span": format_span(c.document, *c.span)}, **note}
    rule = {"match": now(c.span), **note}
    if c.error == EXTRANEOUS:
        yield original | {"drop": True}
        return
    if c.error == MISSING:
        yield rule | {"add": new_mention(c)}
    elif c.correct_span and c.correct_span != c.span:
        yield original | {"extent": format_span(c.document, *c.correct_span)}
    if c.same_as:
        yield rule | {"link": now(c.same_as)}
    elif c.error == WRONG_COREFERENCE:
        yield rule | {"split": True}
    if c.correct_types:
        yield rule | {"set_type": leaves(c.correct_types)}
