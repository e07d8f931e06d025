"""Imports point one way, as docs/architecture.md draws them."""

import ast
import subprocess
import sys

import pytest

from tests.samples import ROOT, SAMPLE

STAGES = {"tagging", "retyping", "consistency", "coref", "feedback"}
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"batch", "training"},
    {"pipeline"},
    {"engine"},
    {"model", "int8_heads"},
    {"heads"},
    {"scoring", "review"},
    STAGES,
    {"encoding"},
    {"formats"},
    {"config", "concurrency"},
    {"document", "ontology", "wordforms", "errors", "version"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}


def test_imports_point_down_and_stages_never_import_each_other():
    upward = set()
    for path in (ROOT / "rufes").rglob("*.py"):
        own = path.relative_to(ROOT / "rufes").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom | ast.Import):
                for module in [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]:
                    package, other, *_ = [*module.split("."), "__init__"]
                    if package == "rufes" and other != own and DEPTH[other] <= DEPTH[own]:
                        upward.add((own, module))
    assert upward == {("document", "rufes.review.notebook")}  # Notebooks look for `_repr_html_` on the Document.


def imported_by(*arguments, cwd=None):
    command = [sys.executable, "-X", "importtime", "-m", "rufes", *map(str, arguments)]
    report = subprocess.run(command, capture_output=True, text=True, check=True, cwd=cwd).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


GOLD, LTF = SAMPLE / "gold.tab", SAMPLE / "ltf"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["score", GOLD, "--gold", GOLD],
        ["validate", GOLD, "--ltf", LTF],
        ["view", GOLD, "--ltf", LTF, "-o", "a.html"],
        ["feedback", "apply", GOLD, "--rules", "rules.yaml", "--ltf", LTF, "-o", "a.tab"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_commands_that_need_no_model_import_no_model_library(tmp_path, write, arguments):
    write("rules.yaml", "format: 1\nrules: []")
    modules = imported_by(*arguments, cwd=tmp_path)
    assert "typer" in modules
    assert not modules & {"torch", "transformers", "onnxruntime", "tokenizers"}


def test_a_warm_run_does_not_import_transformers(tmp_path, tiny_model):
    arguments = ["run", LTF, "--model", tiny_model, "--device", "cpu", "-o", tmp_path / "a.tab"]
    imported_by(*arguments)
    assert "transformers" not in imported_by(*arguments)
