import logging

from rufes.cli import options

logger = logging.getLogger(__name__)


def export(submission: options.Submission, ltf: options.Ltf, output: options.Output) -> None:
    """Write gold or a submission in Boros and Doucet's four-column IOB."""
    from rufes.formats import iob

    if n_lost := iob.export(submission, output, ltf=ltf):
        logger.warning("IOB cannot hold %d mention(s) that overlap another or cover no token.", n_lost)
    logger.info("Wrote %s.", output)
