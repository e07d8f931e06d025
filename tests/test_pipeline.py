import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rufes
from rufes.consistency import make_consistent
from rufes.formats.ufet import read_vocabulary
from rufes.pipeline import DEFAULT_VOCABULARY
from tests.samples import SAMPLE, marked

STAGES = ["tagger", "retyper", "consistency", "coref", "entity_types"]


@pytest.mark.parametrize("off", [None, *STAGES[1:]])
def test_the_output_is_valid_with_any_stage_off(tmp_path, tiny_model, gold, off):
    pipeline = rufes.load(model=tiny_model, stages=[stage for stage in STAGES if stage != off])
    assert off not in dict(pipeline.stages)
    documents = list(pipeline.pipe(gold))
    rufes.write(documents, tmp_path / "a.tab")
    assert rufes.validate(tmp_path / "a.tab", ltf=SAMPLE / "ltf") == []
    assert any(len(entity.mentions) > 1 for d in documents for entity in d.entities) == (off != "coref")


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_any_text_gives_mentions_that_are_slices_of_it(tiny, noise):
    text = f"{noise} The police said he left {noise}"
    for mention in tiny(text).mentions:
        assert (mention.text, 0 < mention.confidence <= 1) == (text[mention.start : mention.end], True)


def test_a_confident_deeper_type_corrects_its_parent():
    document = marked("[Illinois|e|LOC;GPE.ProvinceState]")
    unsure = replace(document.mentions[0], scores={"LOC": 0.6, "GPE": 0.4, "GPE.ProvinceState": 0.8})
    assert make_consistent(document.with_mentions([unsure])).mentions[0].types == ("GPE", "GPE.ProvinceState")


def test_removed_types_are_never_output_and_line_order_changes_nothing(write, tiny_model, gold, caplog):
    names = ["PER", "PER.Pirate", "ORG", "ORG.Government", "ANIMAL"]
    first, second = (
        list(rufes.load(model=tiny_model, ontology=write("types.txt", "\n".join(order))).pipe(gold))
        for order in (names, names[::-1])
    )
    assert first == second
    assert {"PER"} <= {name for d in first for m in d.mentions for name in m.types} <= set(names[:-1])
    assert "top-level type(s) ANIMAL. Train a model" in caplog.text


def test_given_spans_are_typed_and_labelled(write, tiny_model):
    labels = write("labels.txt", "judge\ntennis_player\n")
    pipeline = rufes.load(model=tiny_model, ultrafine={"enabled": True, "labels": labels})
    [mention] = pipeline.type_spans("Then the old judge of Tarn ruled.", [(5, 26)]).mentions
    assert (mention.text, bool(mention.types), bool(mention.kind)) == ("the old judge of Tarn", True, True)
    assert set() < set(mention.labels) <= {"judge", "tennis_player"}
    with pytest.raises(rufes.RufesError, match="holds no word"):
        pipeline.type_spans("Short.", [(3, 40)])


def test_the_built_in_vocabulary_has_a_thousand_labels():
    assert len(read_vocabulary(DEFAULT_VOCABULARY)) >= 1000


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("config.json", lambda data: json.dumps(json.loads(data) | {"format": 2}).encode(), "upgrade rufes"),
        ("heads.safetensors", lambda data: data[:100], "is damaged"),
        ("ontology.yaml", lambda _: b"format: 1\ntypes: {PER: }", "do not fit"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, tiny_model, name, damage, cause):
    path = shutil.copytree(tiny_model, tmp_path / "model") / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(rufes.InputError, match=cause):
        rufes.load(model=path.parent)
