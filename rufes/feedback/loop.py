"""The analyst's loop on files: list errors, learn rules, apply them. None of it loads a model."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from rufes.document import Document
from rufes.feedback.comparison import blank_corrections, compare, with_counterexamples
from rufes.feedback.corrections import ERROR_CLASSES, read_feedback, write_feedback
from rufes.feedback.learning import learn_rules
from rufes.feedback.rule_file import read_rules, write_rules
from rufes.feedback.rules import Rule
from rufes.feedback.ruleset import RuleCount, RuleSet, RuleTally
from rufes.formats.corpus import Inputs
from rufes.formats.files import refuse_overwrite, writing
from rufes.formats.jsonl import to_jsonl
from rufes.formats.ontology_file import read_ontology
from rufes.formats.submission import Submission, output_format
from rufes.formats.tab import Row, format_row, to_rows

logger = logging.getLogger(__name__)

File = str | Path


def list_errors(
    submission: File,
    output: File,
    *,
    ltf: Inputs,
    gold: File | None = None,
    first: int | None = None,
    only: Collection[str] | None = None,
) -> dict[str, int]:
    """Writes a feedback file on the gold's documents, and counts each class. With no gold, writes a form to fill in."""
    refuse_overwrite(output, submission, gold)
    system = Submission(Path(submission))
    if gold is None:
        write_feedback(Path(output), ((d, blank_corrections(d)[:first]) for d in system.documents(ltf, only)))
        return {}
    truth = Submission(Path(gold))
    reviews = with_counterexamples(
        [compare(system.annotate(d), d, first) for d in truth.documents(ltf, truth.chosen(only))]
    )
    write_feedback(Path(output), ((review.system, review.corrections) for review in reviews))
    counts = Counter(correction.error for review in reviews for correction in review.corrections)
    return {name: counts[name] for name in ERROR_CLASSES}


def learn(feedback: File, output: File, *, ltf: Inputs, ontology: File | None = None) -> list[Rule]:
    """Writes the rules that a feedback file supports."""
    refuse_overwrite(output, feedback, ontology)
    types = read_ontology(ontology)
    rules = learn_rules(*read_feedback(Path(feedback), ltf, types), types)
    write_rules(Path(output), rules)
    return rules


def load_rules(rules: File | Iterable[File], ontology: File | None = None) -> RuleSet:
    """Rule files as a function from a document to a revised one."""
    types = read_ontology(ontology)
    return RuleSet(read_rules([rules] if isinstance(rules, File) else rules, types), types)


def apply_rules(
    submission: File, output: File, *, rules: File | Iterable[File], ltf: Inputs, ontology: File | None = None
) -> list[RuleCount]:
    """Writes a revised submission. Rows that no rule touches stay as they were."""
    as_tab = output_format(Path(output)) == ".tab"
    rule_set, system, tally = load_rules(rules, ontology), Submission(Path(submission)), RuleTally()
    with writing(Path(output)) as stream:
        # A document with no mention has no row, but a rule may add one to it.
        for document in system.documents(ltf, optional=sorted(rule_set.documents)):
            revised = rule_set(document)
            tally.add(revised)
            stream.write("".join(map(format_row, _rows(system, document, revised))) if as_tab else to_jsonl(revised))
    return tally.report(rule_set)


def _rows(system: Submission, before: Document, after: Document) -> Iterator[Row]:
    old = system.rows(before.id)
    if not old:
        yield from to_rows(after, system.run_id)
    elif after.mentions == before.mentions:
        yield from old
    else:
        spare = {(row.start, row.end): row for row in old}
        for row in to_rows(after, system.run_id):
            kept = spare.pop((row.start, row.end), None)
            if kept is not None:
                yield kept._replace(entity=row.entity, types=row.types, kind=row.kind)
            else:
                yield row._replace(mention=f"{row.document}-r{row.start}-{row.end - 1}")
