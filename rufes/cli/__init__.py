"""The `rufes` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import logging
import sys
from typing import Annotated

import typer

from rufes.cli import export, feedback, run, score, train, type_spans, validate, view
from rufes.cli.tables import printable
from rufes.errors import RufesError
from rufes.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run.run)
app.command()(score.score)
app.command()(validate.validate)
app.command()(train.train)
app.add_typer(feedback.app, name="feedback")
app.command()(view.view)
app.command()(export.export)
app.command("type")(type_spans.type_spans)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Find entity mentions in news, type them in a deep ontology, and group them into entities."""


class _Messages(logging.Handler):
    """Writes to stderr without breaking a progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        level = "" if record.levelno < logging.WARNING else f"{record.levelname.lower()}: "
        tqdm.write(f"{level}{printable(record.getMessage())}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    logger = logging.getLogger("rufes")
    logger.handlers, logger.propagate = [_Messages()], False
    logger.setLevel(logging.INFO)
    logging.getLogger("huggingface_hub").disabled = True
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="rufes")
    except RufesError as error:
        logger.error("%s", error)
        sys.exit(1)
