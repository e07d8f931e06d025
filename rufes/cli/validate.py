from pathlib import Path
from typing import Annotated

import typer

from rufes.cli import options
from rufes.cli.tables import printable


def validate(
    submission: options.Submission,
    ltf: Annotated[Path | None, typer.Option(help="The documents: a folder, archive or file of LTF or text.")] = None,
    segments: Annotated[Path | None, typer.Option(help="NIST's segment table, in place of the documents.")] = None,
    ontology: options.Ontology = None,
) -> None:
    """List every problem in a submission. The exit status is 1 if any is an error."""
    from rufes.scoring import validation

    problems = validation.validate(submission, ltf=ltf, segments=segments, ontology=ontology)
    for problem in problems:
        print(printable(f"{submission}, {problem}"))
    n_errors = sum(problem.level == "error" for problem in problems)
    verdict = "not valid" if n_errors else "valid"
    print(f"{submission}: {verdict}; {n_errors} error(s), {len(problems) - n_errors} warning(s).")
    raise typer.Exit(1 if n_errors else 0)
