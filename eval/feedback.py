"""What feedback on ten dev documents does to ClusterTypesMetricV1, there and on the other 24, over five draws."""

import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

import rufes
from eval.report import gold_documents, show
from rufes.feedback.rules import NamedRule, Rule
from rufes.feedback.ruleset import RuleSet
from rufes.ontology import Ontology, spell_out
from rufes.wordforms import head_word

Documents = Sequence[rufes.Document]
_N_DRAWS = 5


def papers_rule(ontology: Ontology) -> RuleSet:
    """Any mention that holds the name of a fine type takes that type, whatever the feedback says."""
    fine = [name for name in ontology.names if "." in name]
    rules = [Rule.model_validate({"match": {"words": spell_out(name)}, "set_type": name}) for name in fine]
    return RuleSet([NamedRule(*pair) for pair in zip(fine, rules)], ontology)


def learnt(system: Documents, reviewed: Documents, ltf: Path, folder: Path, first: int | None = None) -> Documents:
    rufes.write(system, folder / "system.tab")
    rufes.write(reviewed, folder / "gold.tab")
    rufes.list_errors(folder / "system.tab", folder / "feedback.tsv", ltf=ltf, gold=folder / "gold.tab", first=first)
    rufes.learn(folder / "feedback.tsv", folder / "rules.yaml", ltf=ltf)
    return list(map(rufes.load_rules(folder / "rules.yaml"), system))


def retrained(system: Documents, reviewed: Documents, ltf: Path, folder: Path) -> Documents:
    rufes.write(reviewed, folder / "gold.tab")
    (folder / "training.yaml").write_text("n_epochs: 2")
    model = Path(tempfile.mkdtemp(dir=folder))
    rufes.train(ltf=ltf, gold=folder / "gold.tab", output=model, init="default", config=folder / "training.yaml")
    return list(rufes.load(model=model).pipe(system))


def planted(system: Documents, gold: Documents, draws: list[list[rufes.Document]], ltf: Path, folder: Path) -> None:
    """Gives the nominal heads that occur in most documents a wrong type, one at a time."""
    heads = Counter(h for d in gold for h in sorted({head_word(m.text) for m in d.mentions if m.kind == "NOM"}))
    rows = []
    for (head, _), reviewed in zip(heads.most_common(), draws):
        spoilt = [
            d.with_mentions(replace(m, types=("WEA",)) if head_word(m.text) == head else m for m in d.mentions)
            for d in system
        ]
        seen = {document.id for document in reviewed}
        others = [d for d in learnt(spoilt, reviewed, ltf, folder) if d.id not in seen]
        left = [m.types == ("WEA",) for d in others for m in d.mentions if head_word(m.text) == head]
        shown = sum(head_word(m.text) == head for d in spoilt if d.id in seen for m in d.mentions)
        rows.append([head, shown, len(left), left.count(False)])
    show(["head word typed WEA", "mentions in the ten", "mentions in the other documents", "mended"], rows)


def main(data: Path, retrain: bool = True) -> None:
    ltf, gold = data / "finenews/dev/ltf", gold_documents(data / "finenews/dev")
    pipeline = rufes.load()
    system = list(pipeline.pipe(gold))
    by_terms = list(map(papers_rule(pipeline.ontology), system))
    draws = [random.Random(seed).sample(gold, 10) for seed in range(_N_DRAWS)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        methods = {
            "none": lambda _: system,
            "learnt rules": lambda reviewed: learnt(system, reviewed, ltf, folder),
            "learnt rules, first 40 errors a document": lambda reviewed: learnt(system, reviewed, ltf, folder, 40),
            "the paper's rule alone": lambda _: by_terms,
        }
        if retrain:
            methods["`rufes train --init`"] = lambda reviewed: retrained(system, reviewed, ltf, folder)
        scores = {
            name: np.array([_split(method(draw), gold, draw) for draw in draws]) for name, method in methods.items()
        }
        rows = []
        for name, values in scores.items():
            (ten, others), gains = values.mean(0), values - scores["none"]
            spread = f"{gains[:, 1].min():+.4f} to {gains[:, 1].max():+.4f}"
            rows.append([name, ten, f"{gains[:, 0].mean():+.3f}", others, f"{gains[:, 1].mean():+.4f}", spread])
        show(["feedback used as", "the ten", "gain", "the others", "gain", "range of that gain"], rows)
        planted(system, gold, draws, ltf, folder)


def _split(system: Documents, gold: Documents, reviewed: Documents) -> list[float]:
    ids = [document.id for document in reviewed]
    parts = (
        rufes.score(system, gold, only=ids, filters=["complete"]),
        rufes.score(system, gold, exclude=ids, filters=["complete"]),
    )
    return [scores["ClusterTypesMetricV1"] for scores in parts]


if __name__ == "__main__":
    typer.run(main)
