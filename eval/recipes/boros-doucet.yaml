# Boros and Doucet's tagger at its published size, for `rufes train --config`. It needs a GPU.
# Run the model with boros-doucet-pipeline.yaml.
format: 1
model:
  encoder: {name: google-bert/bert-large-cased, n_layers: null, n_frozen_layers: 0, adapter_rank: null}
  # Their "hidden size of 128" is for each of 12 heads.
  tagger: {n_layers: 2, width: 1536, n_heads: 12, residual: false, crf: [kind, level1, level2, level3]}
n_epochs: 10
encoder_rate: 2.0e-5
head_rate: 2.0e-5
losses: {kind: 1, levels: 1, mention_types: 0, entity_types: 0, ultrafine: 0, antecedents: 0, pairs: 0}
