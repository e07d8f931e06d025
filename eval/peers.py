"""The systems that rufes is timed against. Each is a function from documents to nothing, with its models loaded."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from rufes import Document, RufesError
from rufes.coref.fastcoref_backend import FastcorefStage, import_fastcoref
from rufes.encoding.hub import locate_encoder

Runner = Callable[[Sequence[Document]], object]


def words(document: Document) -> list[str]:
    return [document.text[a:b] for segment in document.segments for a, b in segment.tokens]


def save_untrained_fcoref(encoder: str, folder: Path, **head: int) -> None:
    """FCoref at fastcoref's default sizes: a pretrained encoder under a random head."""
    fastcoref = import_fastcoref()
    source, defaults = locate_encoder(encoder), fastcoref.TrainingArgs
    config = transformers.AutoConfig.from_pretrained(source)
    names = ("max_span_length", "top_lambda", "ffnn_size", "dropout_prob", "max_segment_len")
    config.coref_head = {name: getattr(defaults, name) for name in names} | head
    torch.manual_seed(0)
    model = fastcoref.modeling.FCorefModel(config)
    model.base_model.load_state_dict(transformers.AutoModel.from_pretrained(source).state_dict())
    model.save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(source).save_pretrained(folder)


def fastcoref() -> tuple[str, Runner]:
    try:
        note, model = "published weights", FastcorefStage("biu-nlp/f-coref", "cpu").model
    except RufesError:
        with tempfile.TemporaryDirectory() as folder:
            save_untrained_fcoref("distilbert/distilroberta-base", Path(folder))
            note, model = "untrained head", FastcorefStage(folder, "cpu").model
    return note, lambda documents: model.predict(list(map(words, documents)), is_split_into_words=True)


def bert_ner() -> tuple[str, Runner]:
    tagger: Any = transformers.pipeline(
        "ner", "dslim/bert-base-NER", aggregation_strategy="simple", stride=32, device="cpu"
    )
    return "published weights", lambda documents: tagger([document.text for document in documents])


def papers() -> tuple[str, Runner]:
    """Only their encoder passes, so the true design is slower still. The documents must have mentions."""
    names = "google-bert/bert-large-cased", "FacebookAI/roberta-large"
    folders = [locate_encoder(name) for name in names]
    tagger, typer = (
        (transformers.AutoTokenizer.from_pretrained(f), transformers.AutoModel.from_pretrained(f)) for f in folders
    )

    @torch.inference_mode()
    def encode(texts: list[str], tokenizer: Any, model: Any) -> None:
        texts.sort(key=len)
        for start in range(0, len(texts), 8):
            model(**tokenizer(texts[start : start + 8], padding=True, return_tensors="pt"))

    def run(documents: Sequence[Document]) -> None:
        encode([sentence for d in documents for _, sentence in _sentences(d)], *tagger)
        marked = [
            f"{sentence[: m.start - start]}[ {m.text} ]{sentence[m.end - start :]}"
            for d in documents
            for start, sentence in _sentences(d)
            for m in d.mentions
            if start <= m.start < start + len(sentence)
        ]
        encode(marked, *typer)

    return "encoder passes only", run


def _sentences(document: Document) -> list[tuple[int, str]]:
    found = []
    for segment in document.segments:
        ends = [b for a, b in segment.tokens if document.text[a:b] in (".", "?", "!")]
        cuts = sorted({segment.start, *ends, segment.end})
        found += [(a, document.text[a:b]) for a, b in zip(cuts, cuts[1:])]
    return found
