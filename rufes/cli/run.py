import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from rufes.cli import options
from rufes.cli.tables import counted, rule_report

logger = logging.getLogger(__name__)


def run(
    inputs: options.Inputs,
    output: options.Output,
    config: options.Config = None,
    model: options.Model = None,
    ontology: options.Ontology = None,
    rules: Annotated[list[Path] | None, typer.Option(help="A rule file; may be repeated.")] = None,
    run_id: options.RunId = "rufes",
    ultrafine: options.Ultrafine = False,
    labels: options.Labels = None,
    encoder: options.Encoder = None,
    device: options.Device = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Worker processes; by default one for four cores.")] = None,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler to run on.")] = None,
) -> None:
    """Write a .tab or .jsonl for some documents. The same command resumes an interrupted run."""
    from rufes.batch import job

    summary = job.run(
        inputs,
        output,
        config=config,
        run_id=run_id,
        workers=workers,
        scheduler=scheduler,
        show_progress=True,
        model=model,
        ontology=ontology,
        rules=rules,
        encoder=encoder,
        runtime={"device": device},
        ultrafine=options.ultrafine_settings(ultrafine, labels),
    )
    if summary.rules:
        print(rule_report(summary.rules), file=sys.stderr)
    resumed = f" ({summary.n_resumed:,} files were done by an earlier run)" if summary.n_resumed else ""
    counts = [counted(summary.n_documents, "document"), counted(summary.n_mentions, "mention")]
    counts.append(counted(summary.n_entities, "entity", "entities"))
    logger.info("Wrote %s: %s, in %.1f s%s.", output, ", ".join(counts), summary.seconds, resumed)
    if summary.errors:
        logger.error("%d file(s), named above, were left out.", len(summary.errors))
        raise typer.Exit(1)
