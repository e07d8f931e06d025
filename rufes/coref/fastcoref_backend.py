"""Coreference by fastcoref's FCoref. No other module imports fastcoref."""

import logging
import threading
from typing import Any
from unittest import mock

from rufes.coref.phrases import adopt_clusters
from rufes.document import Document
from rufes.encoding.states import Encoding
from rufes.errors import RufesError

# Its cost is quadratic, so a long document is read in overlapping parts. Shared mentions join their clusters.
_WORDS_PER_PART = 1500
_OVERLAP = 300


def import_fastcoref() -> Any:
    try:
        with mock.patch.object(logging, "basicConfig"):  # It would take over the caller's logging.
            import datasets
            import fastcoref
            from fastcoref.coref_models.modeling_fcoref import FCorefModel
    except ImportError as error:
        raise RufesError('This backend needs fastcoref. Run: pip install ".[fastcoref]" in the clone.') from error
    FCorefModel.all_tied_weights_keys = {}  # transformers 5 needs it.
    logging.getLogger("fastcoref").setLevel(logging.ERROR)
    datasets.disable_progress_bars()
    return fastcoref


class FastcorefStage:
    def __init__(self, name: str, device: object) -> None:
        try:
            self.model = import_fastcoref().FCoref(name, device=str(device), nlp=None, enable_progress_bar=False)
        except (OSError, ValueError, AttributeError) as error:
            raise RufesError(
                f"The fastcoref model {name} could not be loaded ({type(error).__name__}). "
                "Connect to the network once, or set coref.fastcoref_model to a folder that holds it."
            ) from error
        self.model.max_doc_len = None  # Else it skips longer input.
        self._lock = threading.Lock()

    def __call__(self, document: Document, encoding: Encoding) -> Document:
        if not document.mentions:
            return document
        layout = encoding.layout
        clusters = []
        for first in range(0, max(len(layout) - _OVERLAP, 1), _WORDS_PER_PART - _OVERLAP):
            with self._lock:
                result = self.model.predict(layout.forms[first : first + _WORDS_PER_PART], is_split_into_words=True)
            spans = layout.spans[first:]
            for cluster in result.get_clusters(as_strings=False):
                clusters.append([(int(spans[a, 0]), int(spans[b - 1, 1])) for a, b in filter(None, cluster)])
        return adopt_clusters(document, clusters)
