"""Reads and writes rule files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rufes.errors import InputError
from rufes.feedback.rules import NamedRule, Rule, RuleFile
from rufes.formats.files import writing
from rufes.formats.settings_file import Location, check, dotted, dump_yaml, load_yaml
from rufes.ontology import Ontology


def read_rules(paths: Iterable[str | Path], ontology: Ontology) -> list[NamedRule]:
    """The rules of every file in order. A rule's name is its id, with its file's name if that is needed."""
    named: dict[str, Rule] = {}
    for path in map(Path, paths):
        ids = set()
        for number, rule in enumerate(_read(path), 1):
            place = f"rule {number}" + (f" ({rule.id})" if rule.id else "")
            if rule.id and rule.id in ids:
                raise InputError(path, "an earlier rule has the same id", "Rename one.", place)
            ids.add(rule.id)
            for type_name in rule.type_names:
                if type_name not in ontology:
                    remedy = f"Did you mean {ontology.nearest(type_name)}?"
                    raise InputError(path, f"the type {type_name!r} is not in the ontology", remedy, place)
            name = rule.id or f"{path.name}#{number}"
            named[f"{path}#{rule.id or number}" if name in named else name] = rule
    return [NamedRule(*pair) for pair in named.items()]


def write_rules(path: Path, rules: Sequence[Rule]) -> None:
    with writing(path) as stream:
        stream.write("format: 1\nrules:" + ("\n" if rules else " []\n"))
        for rule in rules:
            fields = _tidy(rule.model_dump(mode="json", exclude_defaults=True))
            stream.write("".join(f"  {line}\n" for line in dump_yaml([fields]).split("\n")[:-1]))


def _read(path: Path) -> Sequence[Rule]:
    data = load_yaml(path)

    def place(location: Location) -> str:
        if len(location) < 2 or not isinstance(location[1], int):
            return dotted(location)
        entry = data["rules"][location[1]]
        id = f" ({entry['id']})" if isinstance(entry, dict) and entry.get("id") else ""
        return f"rule {location[1] + 1}{id} {dotted(location[2:])}".strip()

    return check({} if data is None else data, RuleFile, path, place).rules


def _tidy(value: Any) -> Any:
    """Writes a list of one as its value."""
    if isinstance(value, dict):
        return {key: _tidy(inner) for key, inner in value.items()}
    return value[0] if isinstance(value, list) and len(value) == 1 else value
