"""Compares a system's document with gold, and lists its errors in Boros and Doucet's five classes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rufes.document import Document, Mention, Span
from rufes.feedback.corrections import EXTRANEOUS, MISSING, WRONG_COREFERENCE, WRONG_EXTENT, WRONG_TYPE, Correction
from rufes.feedback.matching import Text
from rufes.ontology import leaves, top_level
from rufes.wordforms import content_words, head_word, without_clitic


@dataclass(frozen=True)
class Review:
    system: Document
    gold: Document
    corrections: list[Correction]
    end: int
    """How far into the text the review went."""


def compare(system: Document, gold: Document, most: int | None = None) -> Review:
    """The errors in text order, or the first `most`. Carrying out all of them would turn the system into gold."""
    found, truth = ({mention.span: mention for mention in side.mentions} for side in (system, gold))
    partner = _pair(found, truth)
    anchors, misplaced = _anchors(partner, truth)
    paired = {mention.span for mention in partner.values()}
    errors = [_correction(EXTRANEOUS, system, mention) for span, mention in found.items() if span not in paired]
    for span, right in truth.items():
        own = partner.get(span)
        same_as = anchors[right.entity] if anchors[right.entity] != span else None
        if own is None:
            missing = _correction(MISSING, system, replace(right, types=()))
            errors.append(replace(missing, correct_types=right.types, same_as=same_as))
            continue
        if own.span != span:
            errors.append(replace(_correction(WRONG_EXTENT, system, own), correct_span=span))
        if span in misplaced:
            errors.append(replace(_correction(WRONG_COREFERENCE, system, own), same_as=same_as))
        if leaves(own.types) != leaves(right.types):
            errors.append(replace(_correction(WRONG_TYPE, system, own), correct_types=right.types))
    errors.sort(key=lambda error: error.span)
    cut = most is not None and len(errors) > most
    return Review(system, gold, errors[:most], errors[most or 0].span[0] if cut else len(system.text))


def with_counterexamples(reviews: Sequence[Review]) -> list[Review]:
    """Counts, for each correction, the reviewed entities or places where doing the same would have been wrong."""
    right_types: dict[str, Counter[tuple[str, ...]]] = {}
    right_texts: Counter[tuple[str, ...]] = Counter()
    for review in reviews:
        truth = {mention.span: mention for mention in review.gold.mentions if mention.start < review.end}
        right = [(mention, truth[mention.span]) for mention in review.system.mentions if mention.span in truth]
        right_texts.update(content_words(mention.text) for mention, _ in right)
        typed = {(head_word(m.text), g.entity, leaves(g.types)) for m, g in right if leaves(m.types) == leaves(g.types)}
        for head, _, types in typed:
            right_types.setdefault(head, Counter())[types] += 1
    missing = {without_clitic(c.text).lower() for review in reviews for c in review.corrections if c.error == MISSING}
    unmarked = Counter(phrase for review in reviews for phrase in _unmarked(review, missing))

    def count(c: Correction) -> int | None:
        if c.error == WRONG_TYPE:
            tops, correct = set(map(top_level, c.system_types)), leaves(c.correct_types)
            seen = right_types.get(head_word(c.text), {}).items()
            return sum(n for types, n in seen if types != correct and tops & set(map(top_level, types)))
        if c.error == MISSING:
            return unmarked[without_clitic(c.text).lower()]
        return None if c.error == WRONG_COREFERENCE else right_texts[content_words(c.text)]

    return [replace(r, corrections=[replace(c, n_counterexamples=count(c)) for c in r.corrections]) for r in reviews]


def blank_corrections(document: Document) -> list[Correction]:
    """A row for each mention, with the error left for an analyst to fill in."""
    return [_correction("", document, mention) for mention in document.mentions]


def _unmarked(review: Review, phrases: set[str]) -> Iterator[str]:
    text, lowered = Text(review.gold), review.gold.text.lower()
    covered = {i for mention in review.gold.mentions for i in range(mention.start, mention.end)}
    for phrase in phrases:
        if phrase in lowered:
            yield from (phrase for start, _ in text.find(phrase) if start < review.end and start not in covered)


def _correction(error: str, document: Document, mention: Mention) -> Correction:
    return Correction(
        error=error,
        document=document.id,
        span=mention.span,
        text=mention.text,
        kind=mention.kind,
        system_types=mention.types,
    )


def _pair(found: dict[Span, Mention], truth: dict[Span, Mention]) -> dict[Span, Mention]:
    """The system's mention for each gold span: the one with that span, else the spare one that overlaps most."""
    partner = {span: found[span] for span in truth if span in found}
    spare = [span for span in found if span not in truth]
    for start, end in (span for span in truth if span not in found):
        overlaps = {(a, b): min(b, end) - max(a, start) for a, b in spare if a < end and start < b}
        if overlaps:
            best = max(overlaps, key=overlaps.__getitem__)
            partner[start, end] = found[best]
            spare.remove(best)
    return partner


def _anchors(partner: dict[Span, Mention], truth: dict[Span, Mention]) -> tuple[dict[str, Span], set[Span]]:
    """A mention that stands for each gold entity, and the gold spans that the system put in the wrong entity."""
    pairs = {span: (right.entity, partner[span].entity) for span, right in truth.items() if span in partner}
    aligned: dict[str, str] = {}
    taken = set()
    for (gold_entity, entity), _ in Counter(pairs.values()).most_common():
        if gold_entity not in aligned and entity not in taken:
            aligned[gold_entity] = entity
            taken.add(entity)
    misplaced = {span for span, (gold_entity, entity) in pairs.items() if aligned.get(gold_entity) != entity}
    anchors: dict[str, Span] = {}
    for span in sorted(
        truth, key=lambda s: (s not in partner or s in misplaced, s not in partner or partner[s].span != s)
    ):
        anchors.setdefault(truth[span].entity, span)
    return anchors, misplaced
