"""Entity mentions, fine-grained types and coreference for news.

These names are the public API. Each is imported on first use, so that scoring never loads torch.
"""

import importlib
from typing import TYPE_CHECKING, Any

from rufes.version import __version__

if TYPE_CHECKING:
    from rufes.batch.job import run
    from rufes.document import Document, Entity, Mention
    from rufes.errors import InputError, RufesError
    from rufes.feedback.loop import apply_rules, learn, list_errors, load_rules
    from rufes.formats.corpus import read
    from rufes.formats.iob import export
    from rufes.formats.submission import read_submission, write
    from rufes.formats.text import from_text
    from rufes.pipeline import Pipeline, load
    from rufes.review.page import view
    from rufes.scoring.scorer import score
    from rufes.scoring.validation import validate
    from rufes.training.job import train

__all__ = [
    "Document",
    "Entity",
    "InputError",
    "Mention",
    "Pipeline",
    "RufesError",
    "__version__",
    "apply_rules",
    "export",
    "from_text",
    "learn",
    "list_errors",
    "load",
    "load_rules",
    "read",
    "read_submission",
    "run",
    "score",
    "train",
    "validate",
    "view",
    "write",
]

_MODULES = {
    "batch.job": ("run",),
    "document": ("Document", "Entity", "Mention"),
    "errors": ("InputError", "RufesError"),
    "feedback.loop": ("apply_rules", "learn", "list_errors", "load_rules"),
    "formats.corpus": ("read",),
    "formats.iob": ("export",),
    "formats.submission": ("read_submission", "write"),
    "formats.text": ("from_text",),
    "pipeline": ("Pipeline", "load"),
    "review.page": ("view",),
    "scoring.scorer": ("score",),
    "scoring.validation": ("validate",),
    "training.job": ("train",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"rufes.{module}"), name)
    raise AttributeError(f"module 'rufes' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
