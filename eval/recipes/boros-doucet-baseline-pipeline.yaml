# For `rufes run --config`, with a model trained by boros-doucet-baseline.yaml.
format: 1
stages: [tagger, consistency, coref]
