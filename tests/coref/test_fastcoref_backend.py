import importlib.util

import pytest

import rufes
from eval.peers import save_untrained_fcoref

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("fastcoref"), reason="needs the fastcoref extra")


def test_a_real_fcoref_reads_all_of_a_long_document(tmp_path, tiny_encoder, tiny_model, tiny, gold, monkeypatch):
    save_untrained_fcoref(str(tiny_encoder), tmp_path, ffnn_size=16, max_doc_len=100)
    pipeline = rufes.load(model=tiny_model, coref={"backend": "fastcoref", "fastcoref_model": str(tmp_path)})
    model, parts = dict(pipeline.stages)["coref"].model, []
    predict = model.predict
    monkeypatch.setattr(model, "predict", lambda words, **options: parts.append(words) or predict(words, **options))
    text = "\n\n".join(document.text for document in gold) + "\n\nFinis"
    document = pipeline(text)
    assert [m.span for m in document.mentions] == [m.span for m in tiny(text).mentions]
    assert len(document.entities) < len(document.mentions)
    assert (len(parts) > 1, parts[-1][-1]) == (True, "Finis")


def test_a_folder_without_the_model_is_refused(tmp_path, tiny_model):
    with pytest.raises(rufes.RufesError, match="could not be loaded"):
        rufes.load(model=tiny_model, coref={"backend": "fastcoref", "fastcoref_model": str(tmp_path)})
