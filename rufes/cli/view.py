import logging

from rufes.cli import options
from rufes.cli.tables import counted

logger = logging.getLogger(__name__)


def view(
    submission: options.Submission,
    ltf: options.Ltf,
    output: options.Output,
    gold: options.OptionalGold = None,
    ontology: options.Ontology = None,
    only: options.Only = None,
) -> None:
    """Write one HTML page on which to read and correct a submission."""
    from rufes.review import page

    n_documents = page.view(submission, output, ltf=ltf, gold=gold, ontology=ontology, only=options.document_ids(only))
    logger.info("Wrote %s: %s.", output, counted(n_documents, "document"))
