"""What a rule can say."""

from typing import Annotated, Any, Literal, NamedTuple

import re2
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rufes.config import FormatVersion, OneOrMany, Settings
from rufes.document import Span
from rufes.formats.tab import parse_span

ACTIONS = ("drop", "extent", "add", "split", "link", "merge", "set_type", "add_type", "remove_type")
TYPE_ACTIONS = ACTIONS[-3:]


def regex_options() -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 1 << 28
    return options


def _checked_regex(pattern: str) -> str:
    try:
        re2.compile(pattern, regex_options())
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")
        raise ValueError(f"{cause}. Use RE2's syntax, with `before` and `after` in place of lookarounds.") from None
    return pattern


def _checked_span(text: str) -> str:
    found = parse_span(text)
    if found is None or not 0 <= found[1] < found[2]:
        raise ValueError(f"{text!r} is not a span. Write DOCUMENT:START-END as in the submission.")
    return text


Phrase = Annotated[str, Field(pattern=r"\S")]
Phrases = Annotated[tuple[Phrase, ...], OneOrMany]
Kind = Annotated[Literal["NAM", "NOM", "PRO"], BeforeValidator(lambda kind: str(kind).upper())]
Types = Annotated[
    tuple[str, ...],
    OneOrMany,
    AfterValidator(lambda names: tuple(part.strip() for name in names for part in name.split(";"))),
]


class Match(Settings):
    """Every condition given must hold. Where one is a list, any of its values will do."""

    span: Annotated[str, AfterValidator(_checked_span)] | None = None
    document: Phrases = ()
    text: Phrases = ()
    words: Phrases = ()
    head: Phrases = ()
    regex: Annotated[Phrase, AfterValidator(_checked_regex)] | None = None
    kind: Annotated[tuple[Kind, ...], OneOrMany] = ()
    type: Types = ()
    not_type: Types = ()
    before: Phrases = ()
    after: Phrases = ()

    @model_validator(mode="after")
    def _has_condition(self) -> Match:
        for name in self.model_fields_set:
            if not getattr(self, name):
                raise ValueError(f"`{name}` is empty. Give it a value, in quotes if it is null or starts with #.")
        if not self.model_fields_set:
            raise ValueError("with no condition it would match every mention. Add one, such as `head: airport`.")
        return self

    @property
    def place(self) -> tuple[str, Span] | None:
        found = parse_span(self.span) if self.span else None
        return found and (found[0], found[1:])


class NewMention(Settings):
    type: Annotated[Types, Field(min_length=1)]
    kind: Kind = "NAM"


class Rule(Settings):
    id: Phrase | None = None
    match: Match
    drop: bool = False
    extent: Phrase | None = None
    """The mention's new text, or for a `span` rule its new span."""
    add: NewMention | None = None
    split: bool = False
    link: Match | None = None
    merge: Match | None = None
    set_type: Types = ()
    add_type: Types = ()
    remove_type: Types = ()
    scope: Literal["entity", "mention"] = "entity"
    evidence: str | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Rule:
        actions = [name for name in ACTIONS if getattr(self, name)]
        if len(actions) != 1:
            raise ValueError(f"it has {' and '.join(actions) or 'no action'}. Give one of {', '.join(ACTIONS)}.")
        match = self.match
        if self.add and (match.words or match.head or match.kind or match.type or match.not_type):
            raise ValueError("`add` searches the text, not mentions. Match on text, regex or span.")
        if self.add and not (match.span or match.text or match.regex):
            raise ValueError("`add` has nothing to look for. Match on text, regex or span.")
        if any("." not in name for name in self.remove_type):
            raise ValueError("removing a top-level type could leave none. Use set_type or drop.")
        named = [parse_span(text or "") for text in (self.extent, *(m and m.span for m in (self.link, self.merge)))]
        if named[0] and not (match.span and 0 <= named[0][1] < named[0][2]):
            raise ValueError("the extent is a span. Match on a span too, and put its start before its end.")
        if match.place and any(other and other[0] != match.place[0] for other in named):
            raise ValueError("it names spans in two documents. Entities stay within one.")
        return self

    @property
    def action(self) -> str:
        return next(name for name in ACTIONS if getattr(self, name))

    @property
    def type_names(self) -> list[str]:
        matches = [match for match in (self.match, self.link, self.merge) if match]
        written = [*self.set_type, *self.add_type, *self.remove_type, *(self.add.type if self.add else ())]
        return written + [name for match in matches for name in (*match.type, *match.not_type)]


class RuleFile(Settings):
    format: FormatVersion
    rules: Annotated[tuple[Rule, ...], OneOrMany]


class NamedRule(NamedTuple):
    name: str
    rule: Rule
