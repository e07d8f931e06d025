import logging
from pathlib import Path
from typing import Annotated

import typer

from rufes.cli import options

logger = logging.getLogger(__name__)


def train(
    ltf: options.Ltf,
    gold: Annotated[Path, typer.Option(help="Their gold .tab.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder to write.")],
    config: Annotated[Path | None, typer.Option(help="Training settings, in YAML.")] = None,
    init: Annotated[str | None, typer.Option(help="Start from this model folder, or from 'default'.")] = None,
    dev_ltf: Annotated[Path | None, typer.Option(help="Documents to choose the best epoch on.")] = None,
    dev_gold: Annotated[Path | None, typer.Option(help="Their gold .tab.")] = None,
    ultrafine: Annotated[Path | None, typer.Option(help="Spans with free-form labels, as UFET's JSON lines.")] = None,
    ultrafine_labels: Annotated[Path | None, typer.Option(help="More free-form labels, one a line.")] = None,
    device: options.Device = None,
) -> None:
    """Train a model on gold data. The same command resumes an interrupted run."""
    from rufes.training import job

    job.train(
        ltf=ltf,
        gold=gold,
        output=output,
        config=config,
        init=init,
        dev_ltf=dev_ltf,
        dev_gold=dev_gold,
        ultrafine=ultrafine,
        ultrafine_labels=ultrafine_labels,
        device=device or "auto",
        show_progress=True,
    )
    logger.info("Wrote %s.", output)
