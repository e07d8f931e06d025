import numpy as np
import pytest

from eval.ufet_metric import choose, macro
from rufes.formats.config_file import pipeline_config, training_config
from tests.samples import ROOT

RECIPES = ROOT / "eval/recipes"


def test_the_baseline_has_the_papers_tagger_and_the_defaults_encoder_and_epochs():
    paper, baseline = (training_config(RECIPES / f"boros-doucet{end}.yaml") for end in ("", "-baseline"))
    default = training_config(None)
    assert (paper.model.encoder.n_layers, len(paper.model.tagger.crf)) == (None, 4)
    assert baseline.model.tagger == paper.model.tagger
    assert (baseline.model.encoder, baseline.n_epochs) == (default.model.encoder, default.n_epochs)
    assert "retyper" not in pipeline_config(RECIPES / "boros-doucet-pipeline.yaml").stages


def test_ufets_metric_averages_over_mentions_before_taking_f1():
    chosen = choose(np.array([[0.9, 0.8, 0.0], [0.1, 0.2, 0.3]]), 0.5)
    gold = np.array([[1, 0, 0], [1, 1, 1]], dtype=bool)
    assert macro(chosen, gold) == pytest.approx((3 / 4, 2 / 3, 12 / 17))
