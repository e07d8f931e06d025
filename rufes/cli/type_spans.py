import logging
from pathlib import Path
from typing import Annotated

import typer

from rufes.cli import options

logger = logging.getLogger(__name__)


def type_spans(
    spans: Annotated[Path, typer.Argument(help="A .tab or .jsonl, or a table with a `span` column.")],
    ltf: options.Ltf,
    output: options.Output,
    config: options.Config = None,
    model: options.Model = None,
    ontology: options.Ontology = None,
    run_id: options.RunId = "rufes",
    ultrafine: options.Ultrafine = False,
    labels: options.Labels = None,
    encoder: options.Encoder = None,
    device: options.Device = None,
) -> None:
    """Type spans that you supply, keeping their extents and entities."""
    from rufes.formats.files import refuse_overwrite
    from rufes.formats.submission import output_format, read_spans, write
    from rufes.pipeline import load

    refuse_overwrite(output, spans)
    output_format(output, ultrafine=ultrafine or labels is not None)
    documents = read_spans(spans, ltf)
    pipeline = load(
        config=config,
        model=model,
        ontology=ontology,
        encoder=encoder,
        runtime={"device": device},
        ultrafine=options.ultrafine_settings(ultrafine, labels),
    )
    write(map(pipeline.type_spans, documents), output, run_id=run_id)
    logger.info("Wrote %s.", output)
