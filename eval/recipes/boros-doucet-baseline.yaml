# Their tagger as a fair baseline: the default model's encoder, epochs and clusterer, with no re-typer.
# Run the model with boros-doucet-baseline-pipeline.yaml.
format: 1
model:
  tagger: {n_layers: 2, width: 1536, n_heads: 12, residual: false, crf: [kind, level1, level2, level3]}
head_rate: 2.0e-4
losses: {kind: 1, levels: 1, mention_types: 0, entity_types: 0, ultrafine: 0}
