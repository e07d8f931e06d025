import rufes
from rufes.coref import stage


def test_mentions_pooled_in_batches_are_linked_as_when_pooled_at_once(tiny_model, gold, monkeypatch):
    pipeline = rufes.load(model=tiny_model, runtime={"device": "cpu", "precision": "fp32"})
    at_once = pipeline(gold[0])
    monkeypatch.setattr(stage, "_SPANS_AT_ONCE", 7)
    assert 7 < len(at_once.entities) < len(at_once.mentions)
    assert [m.entity for m in pipeline(gold[0]).mentions] == [m.entity for m in at_once.mentions]
