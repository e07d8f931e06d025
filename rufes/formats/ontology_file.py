"""An ontology as our YAML, as a list of dotted names, or as a spreadsheet with a column for each level."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from rufes.config import FormatVersion, Settings, Texts
from rufes.errors import InputError
from rufes.formats.settings_file import check, dump_yaml, load_yaml
from rufes.formats.table import Line, column_name, readings
from rufes.ontology import EntityType, Ontology, top_level

logger = logging.getLogger(__name__)

DEFAULT_ONTOLOGY = Path(str(files("rufes") / "data" / "ontology.yaml"))
_NAME = re.compile(r"[\w&/-]+(\.[\w&/-]+)*")
_LEVEL = re.compile(r"(sub_?)*types?|(type_)?l(evel)?_?\d(_type)?|(first|second|third|fourth|top)_level")
_NO_LEVEL = ("", "n/a", "-", "unspecified")


class _Entry(Settings):
    phrases: Texts = ()
    definition: str = ""


class _File(Settings):
    format: FormatVersion
    types: dict[str, _Entry | None]


def read_ontology(path: str | Path | None = None) -> Ontology:
    """RUFES 2020 by default. A RUFES 2020 type that is given without phrases keeps the built-in ones."""
    path = Path(path or DEFAULT_ONTOLOGY)
    built_in = {} if path == DEFAULT_ONTOLOGY else {entry.name: entry for entry in read_ontology()}
    types: dict[str, EntityType] = {}
    for place, entry in _from_yaml(path) if path.suffix.lower() in (".yaml", ".yml") else _from_table(path):
        if not _NAME.fullmatch(entry.name):
            remedy = "Write a name such as PER.Artist, with no spaces; above columns, put the header Type, Subtype."
            raise InputError(path, f"{entry.name[:60]!r} is not a type name", remedy, place)
        known = types.get(entry.name) or built_in.get(entry.name, entry)
        types[entry.name] = EntityType(entry.name, entry.phrases or known.phrases, entry.definition or known.definition)
    if not types:
        raise InputError(path, "holds no type", "Write one dotted name on each line.")
    # neleval reads only top-level types, so they are always part of an ontology.
    for name in {top_level(name) for name in types} - set(types):
        types[name] = built_in.get(name, EntityType(name))
    spellings = {name.lower(): name for name in built_in if name not in types}
    for name in types:
        other = spellings.setdefault(name.lower(), name)
        if other != name and other in types:
            raise InputError(path, f"{name} and {other} differ only in case", "Spell them alike.")
        if other != name:
            logger.warning("%s: %s is taken as a new type. For the built-in one, write %s.", path, name, other)
    return Ontology(types.values())


def ontology_yaml(ontology: Ontology) -> str:
    types = {entry.name: {"phrases": list(entry.phrases), "definition": entry.definition} for entry in ontology}
    return dump_yaml({"format": 1, "types": types})


def _from_yaml(path: Path) -> Iterator[tuple[str, EntityType]]:
    for name, entry in check(load_yaml(path), _File, path).types.items():
        yield "types", EntityType(name, entry.phrases, entry.definition) if entry else EntityType(name)


def _from_table(path: Path) -> Iterator[tuple[str, EntityType]]:
    tables = list(readings(path))
    headed = [
        (sum(bool(_LEVEL.fullmatch(column_name(cell))) for cell in cells), len(cells), lines[at:])
        for lines in tables
        for at, (_, cells) in enumerate(lines[:20])
    ]
    n_levels, _, lines = max(headed, key=lambda found: found[:2], default=(0, 0, []))
    if n_levels:
        yield from _from_columns(path, [column_name(cell) for cell in lines[0][1]], lines[1:])
        return
    lines = [(n, cells) for n, cells in tables[0] if any(cells) and not cells[0].startswith("#")]
    widest = max((len(cells) for _, cells in lines), default=0)
    yield from _from_columns(path, ["type"] * widest, lines)


def _depth(column: str) -> int:
    """Orders level columns by their names, wherever they stand."""
    ordinals = {"second": 1, "third": 2, "fourth": 3}
    digit = re.search(r"\d", column)
    return int(digit[0]) - 1 if digit else ordinals.get(column.partition("_")[0], column.count("sub"))


def _from_columns(path: Path, header: list[str], lines: list[Line]) -> Iterator[tuple[str, EntityType]]:
    """A blank cell left of a filled one repeats the cell above, as in a sheet with merged cells."""
    above: list[str] = []
    columns = sorted((i for i, name in enumerate(header) if _LEVEL.fullmatch(name)), key=lambda i: _depth(header[i]))
    for line, cells in lines:
        levels = [unicodedata.normalize("NFKC", cells[i]) if i < len(cells) else "" for i in columns]
        while levels and levels[-1].lower() in _NO_LEVEL:
            levels.pop()
        if not levels or column_name(levels[0]) in header:
            continue
        for depth, cell in enumerate(levels):
            if not cell and (depth >= len(above) or levels[:depth] != above[:depth]):
                raise InputError(path, f"level {depth + 1} is blank", "Fill in the parent type.", f"line {line}")
            levels[depth] = cell or above[depth]
        above = levels
        name = ""
        for cell in levels:
            if name:
                yield f"line {line}", EntityType(name)
            name = cell if not name or cell.startswith(f"{name}.") else f"{name}.{cell}"
        row = dict(zip(header, cells))
        phrases = tuple(phrase.strip() for phrase in re.split("[,;]", row.get("phrases", "")) if phrase.strip())
        yield f"line {line}", EntityType(name, phrases, row.get("definition", ""))
