"""The model card: what a model is, what it was trained on and how it did."""

from collections.abc import Mapping, Sequence

from rufes.config import TrainingConfig
from rufes.formats.settings_file import dump_yaml
from rufes.model import CARD, Model
from rufes.training.checkpoint import Progress
from rufes.training.examples import Example


def model_card(
    model: Model,
    config: TrainingConfig,
    examples: Sequence[Example],
    n_dev_documents: int,
    problems: Mapping[str, int],
    progress: Progress,
    final_scores: Mapping[str, float],
    init: Model | None,
) -> str:
    documents = [example.document for example in examples if not example.ultrafine]
    n_mentions = sum(len(document.mentions) for document in documents)
    n_ultrafine = sum(len(example.document.mentions) for example in examples if example.ultrafine)
    lines = [
        "# A rufes model",
        "",
        f"It finds English entity mentions, types them in {len(model.ontology)} types and groups them into entities.",
        f"It needs the base encoder `{model.config.encoder.name}`. Use it with `rufes run --model FOLDER`.",
        "",
        "## Training data",
        "",
        f"{len(documents):,} documents with {n_mentions:,} mentions, and {n_ultrafine:,} spans with ultrafine labels.",
        "",
        config.data_note.strip() or "The training config gave no `data_note` on their source and terms.",
        "",
        *(f"- {count:,} {problem}" for problem, count in problems.items()),
    ]
    if init is not None:
        lines += ["", f"Training started from the model `{init.fingerprint[:12]}`, whose data's terms apply too."]
        card = init.folder / CARD
        if card.is_file():
            earlier = card.read_text(encoding="utf-8").partition("## Training data")[2].partition("\n## ")[0]
            lines += ["", *(f"> {line}".rstrip() for line in earlier.strip().splitlines())]
    lines += ["", "## Choice of epoch", ""]
    if n_dev_documents:
        names = list(progress.dev_scores[0])
        lines += [
            f"Epoch {progress.best_epoch} had the best mean score on {n_dev_documents} dev documents. These scores are",
            "from the unquantised encoder, with the pipeline's settings as they were during training.",
            "",
            f"| epoch | {' | '.join(names)} |",
            "|---" * (len(names) + 1) + "|",
            *(
                f"| {epoch} | {' | '.join(f'{scores[name]:.3f}' for name in names)} |"
                for epoch, scores in (*enumerate(progress.dev_scores, 1), ("kept, tagger calibrated", final_scores))
            ),
        ]
    else:
        lines.append("There was no dev set, so the last epoch was kept.")
    settings = config.model_dump(mode="json", exclude={"model", "ontology", "data_note"})
    lines += ["", "## Settings", "", "`config.json` holds the architecture.", "", f"```yaml\n{dump_yaml(settings)}```"]
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"
