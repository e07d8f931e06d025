import logging
from pathlib import Path
from typing import Annotated

import typer

from rufes.cli import options
from rufes.cli.tables import rule_report, table

logger = logging.getLogger(__name__)
app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List errors, learn rules from them, apply rules.")


@app.command()
def errors(
    submission: options.Submission,
    ltf: options.Ltf,
    output: options.Output,
    gold: options.OptionalGold = None,
    first: Annotated[int | None, typer.Option(min=1, help="Stop at this many errors in each document.")] = None,
    only: options.Only = None,
) -> None:
    """List a submission's errors against gold. With no gold, write a form to fill in."""
    from rufes.feedback.loop import list_errors

    counts = list_errors(submission, output, ltf=ltf, gold=gold, first=first, only=options.document_ids(only))
    if counts:
        total = max(sum(counts.values()), 1)
        print(table(["error", "count", "share"], ([name, n, f"{n / total:.0%}"] for name, n in counts.items())))
    logger.info("Wrote %s.", output)


@app.command()
def learn(
    feedback: Annotated[Path, typer.Argument(help="A feedback file: .tsv, .csv or .xlsx.")],
    ltf: options.Ltf,
    output: options.Output,
    ontology: options.Ontology = None,
) -> None:
    """Turn a feedback file into rules."""
    from rufes.feedback import loop

    rules = loop.learn(feedback, output, ltf=ltf, ontology=ontology)
    n_general = sum(rule.match.span is None for rule in rules)
    logger.info("Wrote %s: %d general rules, and %d for single spans.", output, n_general, len(rules) - n_general)


@app.command()
def apply(
    submission: options.Submission,
    rules: Annotated[list[Path], typer.Option(help="A rule file; may be repeated.")],
    ltf: options.Ltf,
    output: options.Output,
    ontology: options.Ontology = None,
) -> None:
    """Apply rules to a submission, with no model, and report each rule's matches."""
    from rufes.feedback.loop import apply_rules

    print(rule_report(apply_rules(submission, output, rules=rules, ltf=ltf, ontology=ontology)))
    logger.info("Wrote %s.", output)
