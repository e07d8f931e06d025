"""YAML and JSON files that are checked against a pydantic model."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from rufes.errors import InputError
from rufes.formats.files import read_text

Location = Sequence[int | str]
_MOST_BYTES = 100_000_000


class _Loader(yaml.CSafeLoader):
    """Leaves scalars as text for pydantic to convert, so that the word `no` or the id `007` stays as typed."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def load_yaml(path: Path) -> Any:
    text = read_text(path, _MOST_BYTES).replace(":\N{NO-BREAK SPACE}", ": ")  # As pasted from a web page.
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"is not valid YAML ({getattr(error, 'problem', None) or error})"
        remedy = "Indent with spaces, and quote text that holds a colon."
        raise InputError(path, cause, remedy, mark and f"line {mark.line + 1}") from None


def dump_yaml(data: object) -> str:
    return yaml.dump(
        data, Dumper=yaml.SafeDumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=116
    )


def read_settings[Checked: BaseModel](
    path: Path, schema: type[Checked], defaults: Mapping[str, Any] | None = None
) -> Checked:
    """The file's settings, laid over `defaults` key by key."""
    return check(overlay(defaults or {}, load_yaml(path) or {}), schema, path)


def overlay(defaults: Any, given: Any) -> Any:
    if isinstance(defaults, Mapping) and (given is None or isinstance(given, Mapping)):
        return {**defaults, **{key: overlay(defaults.get(key), value) for key, value in (given or {}).items()}}
    return given


def dotted(location: Location) -> str:
    return ".".join(map(str, location))


def check[Checked: BaseModel](
    data: Any, schema: type[Checked], source: object, place: Callable[[Location], str] = dotted
) -> Checked:
    try:
        return schema.model_validate(data)
    except ValidationError as failure:
        # A newer format, then a misspelt key, explains the other errors best.
        error = min(failure.errors(), key=lambda e: (e["loc"] != ("format",), e["type"] != "extra_forbidden"))
        location, cause, remedy = error["loc"], error["msg"].removeprefix("Value error, "), "Mend it."
        if location == ("format",):
            cause, remedy = "the format version is missing or unknown", "Write `format: 1`, or upgrade rufes."
        elif error["type"] == "extra_forbidden":
            nearest = difflib.get_close_matches(str(location[-1]), _keys(schema), n=1)
            cause, remedy = "there is no such key", f"Did you mean {nearest[0]}?" if nearest else "Remove it."
        elif error["type"] == "missing":
            cause, remedy = "it is missing", "Add it."
        elif error["type"] in ("model_type", "dict_type"):
            cause, remedy = "keys and values were expected", "Write `key: value` lines."
        elif error["type"] == "value_error" and ". " in cause:
            cause, remedy = cause.rsplit(". ", 1)
        elif isinstance(error["input"], str):
            cause += f", not {error['input'][:60]!r}"
        raise InputError(source, cause, remedy, place(location)) from None


def _keys(schema: type[BaseModel]) -> list[str]:
    top = schema.model_json_schema()
    return [key for part in (top, *top.get("$defs", {}).values()) for key in part.get("properties", ())]
