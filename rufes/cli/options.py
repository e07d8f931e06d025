"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Submission = Annotated[Path, typer.Argument(metavar="SUBMISSION", help="A system's output.", show_default=False)]
Inputs = Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Folders, or .ltf.xml, .ltf.zip or .txt files.")]
Output = Annotated[Path, typer.Option("-o", "--output", help="The file to write.")]
Ltf = Annotated[Path, typer.Option("--ltf", help="The documents: a folder, archive or file of LTF or text.")]
OptionalGold = Annotated[Path | None, typer.Option("--gold", help="The gold .tab.")]
Ontology = Annotated[Path | None, typer.Option("--ontology", help="The types: a list, YAML or a spreadsheet.")]
Only = Annotated[Path | None, typer.Option("--only", help="A file of document ids, one a line: use only these.")]
Config = Annotated[Path | None, typer.Option("--config", help="Settings that differ from pipeline.yaml.")]
Model = Annotated[Path | None, typer.Option("--model", help="A model folder, in place of the built-in one.")]
Encoder = Annotated[str | None, typer.Option("--encoder", help="A folder with a copy of the model's base encoder.")]
Device = Annotated[str | None, typer.Option("--device", help="auto, cpu, cuda or cuda:N.")]
RunId = Annotated[str, typer.Option("--run-id", help="The first column of a .tab.")]
Ultrafine = Annotated[bool, typer.Option("--ultrafine", help="Add free-form labels to each entity (JSONL).")]
Labels = Annotated[Path | None, typer.Option("--labels", help="Your own ultrafine labels, one a line.")]


def ultrafine_settings(wanted: bool, labels: Path | None) -> dict[str, object]:
    return {"enabled": wanted or labels is not None or None, "labels": labels}


def document_ids(path: Path | None) -> list[str] | None:
    from rufes.formats.corpus import read_ids

    return read_ids(path) if path else None
