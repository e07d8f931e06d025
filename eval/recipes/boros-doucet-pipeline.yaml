# Boros and Doucet's pipeline, for `rufes run --config`: the tagger, repair from the deepest level, and
# off-the-shelf coreference. fastcoref stands in for NeuralCoref, which is no longer kept up.
format: 1
stages: [tagger, consistency, coref]
coref: {backend: fastcoref}
