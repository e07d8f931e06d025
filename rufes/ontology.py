"""A tree of entity types with dotted names, such as `PER.Artist.Painter`."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class EntityType:
    name: str
    phrases: tuple[str, ...] = ()
    definition: str = ""


def lineage(name: str) -> list[str]:
    """Every dotted prefix of a name, from the top level down to the name itself."""
    parts = name.split(".")
    return [".".join(parts[: depth + 1]) for depth in range(len(parts))]


def top_level(name: str) -> str:
    return name.partition(".")[0]


def leaves(names: Iterable[str]) -> tuple[str, ...]:
    """The names that have no descendant among the others, sorted."""
    distinct = set(names)
    return tuple(sorted(distinct - {above for name in distinct for above in lineage(name)[:-1]}))


def spell_out(name: str) -> str:
    """A type's last level as words: `PER.Politician.HeadOfNation` gives `head of nation`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", " ", name.rpartition(".")[2])
    return " ".join(word if word.isupper() else word.lower() for word in words.split())


class Ontology:
    """Types sorted by name, so that a parent precedes its children.

    A level may be missing: RUFES 2020 has `PER.SituationalRole.Victim` but no `PER.SituationalRole`.
    """

    def __init__(self, types: Iterable[EntityType]) -> None:
        self._types = {entry.name: entry for entry in sorted(types, key=lambda entry: entry.name)}
        self.names = tuple(self._types)
        self._paths = {name: tuple(n for n in lineage(name) if n in self._types) for name in self.names}

    def __contains__(self, name: object) -> bool:
        return name in self._types

    def __iter__(self) -> Iterator[EntityType]:
        return iter(self._types.values())

    def __len__(self) -> int:
        return len(self._types)

    def path(self, name: str) -> tuple[str, ...]:
        """The name and its ancestors, top first, less any that the ontology does not list."""
        return self._paths.get(name) or tuple(n for n in lineage(name) if n in self._types)

    def parent(self, name: str) -> str | None:
        path = self._paths[name]
        return path[-2] if len(path) > 1 else None

    def close(self, names: Iterable[str]) -> tuple[str, ...]:
        """The listed types among these names and all their ancestors, sorted."""
        return tuple(sorted({above for name in names for above in self.path(name)}))

    def select(self, scores: Mapping[str, float], threshold: float) -> tuple[str, ...]:
        """The types that reach the threshold and the likeliest top-level type, with their ancestors."""
        top = max(scores, key=lambda name: ("." not in name, scores[name]))
        return self.close([top, *(name for name, score in scores.items() if score >= threshold)])

    def level(self, depth: int) -> tuple[str, ...]:
        """The names with exactly this many dotted parts."""
        return tuple(name for name in self.names if name.count(".") == depth - 1)

    def phrases(self, name: str) -> tuple[str, ...]:
        """The text that stands for a type: its phrases, or else its name as words."""
        return self._types[name].phrases or (spell_out(name),)

    def nearest(self, name: str) -> str:
        """The type that a misspelt or partial name most likely means."""

        def likeness(candidate: str) -> float:
            forms = (candidate, candidate.rpartition(".")[2])
            return max(difflib.SequenceMatcher(None, name.lower(), form.lower()).ratio() for form in forms)

        return max(self.names, key=likeness)
