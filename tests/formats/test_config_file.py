import pytest

import rufes
from rufes.formats.config_file import pipeline_config, training_config
from tests.samples import ROOT


def test_a_file_overrides_single_keys_and_its_paths_are_its_own(write):
    path = write("sub/p.yaml", "\ufeffcoref:\r\n  link_bias: 1\r\nrules: ours.yaml\r\n")
    config = pipeline_config(path, rules="/more.yaml")
    assert (config.coref.link_bias, config.coref.backend) == (1, "native")
    assert [str(p) for p in config.rules] == [str(path.parent / "ours.yaml"), "/more.yaml"]


def test_an_empty_file_is_the_default(write):
    assert pipeline_config(write("p.yaml", "# nothing yet\n")) == pipeline_config()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("coref: {link_bais: 1}", "coref.link_bais: there is no such key. Did you mean link_bias?"),
        ("stages: [coref]", "the tagger cannot be switched off"),
        ("type_threshold: high", "not 'high'"),
        ("format: 2", "upgrade rufes"),
        ("coref:\n\tlink_bias: 1", "line 2: is not valid YAML"),
        ("model: a\nmodel: b", "'model' is given twice"),
        ("[" * 100_000, "nesting depth"),
        ("just words", "keys and values were expected"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_config_names_the_place_and_the_cause(write, content, message):
    with pytest.raises(rufes.InputError) as refusal:
        pipeline_config(write("p.yaml", content))
    assert message in str(refusal.value)


def test_training_defaults_are_the_shipped_models_settings():
    shipped = training_config(ROOT / "scripts/default-model.yaml")
    assert shipped.model_copy(update={"data_note": ""}) == training_config(None)


def test_a_trained_model_gets_lower_rates_unless_they_are_given(write):
    config = training_config(write("training.yaml", "head_rate: 0.01"), from_trained=True)
    assert config.encoder_rate < training_config(None).encoder_rate
    assert config.head_rate == 0.01
