"""Subtypes that training never saw, added by name alone. new_types.tsv gives three plain examples of each."""

from dataclasses import replace
from pathlib import Path

import typer

import rufes
from eval.accuracy import headline
from eval.report import gold_documents, show
from rufes.ontology import EntityType, Ontology
from rufes.scoring.scores import HEADLINE


def main(data: Path) -> None:
    lines = [line.split("\t") for line in Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()]
    known = rufes.load()
    ontology = Ontology([*known.ontology, *(EntityType(name) for name, *_ in lines)])
    extended = rufes.Pipeline(known.config, known.engine, ontology)

    def types(example: str) -> tuple[str, ...]:
        """Empty if the pipeline does not find the bracketed mention."""
        document, last = extended(example.replace("[", "").replace("]", "")), example.index("]") - 2
        return next((mention.types for mention in document.mentions if mention.start <= last < mention.end), ())

    found = {name: list(map(types, examples)) for name, *examples in lines}
    own = [name in given for name, examples in found.items() for given in examples]
    siblings = [
        name in given
        for name in found
        for other, examples in found.items()
        if other != name and ontology.parent(other) == ontology.parent(name)
        for given in examples
    ]
    rows = [
        [name, len(hits), f"{sum(hits) / len(hits):.0%}"]
        for name, hits in (("its own", own), ("a new sibling's", siblings))
    ]
    show(["examples", "count", "given the new type"], rows)

    dev = gold_documents(data / "finenews/dev")
    typed = list(extended.pipe(dev))
    given = [any(name in found for name in entity.types) for document in typed for entity in document.entities]
    print(f"\n{sum(given)} of dev's {len(given):,} entities get a new type.")
    mapped = (d.with_mentions(replace(m, types=known.ontology.close(m.types)) for m in d.mentions) for d in typed)
    show(["dev", *HEADLINE], [[f"with {len(lines)} new types, mapped to their parents", *headline(mapped, dev)]])


if __name__ == "__main__":
    typer.run(main)
