# The default pipeline. A file given with --config needs only the keys that it changes.
# Its paths are relative to its own folder.
format: 1

model: null      # A folder that `rufes train` wrote; null is the built-in model.
encoder: null    # A folder with a copy of the model's base encoder; null uses the Hugging Face hub and its cache.
ontology: null   # The types to output; null is the model's own.
rules: []        # Rule files, applied last. A later file overrides an earlier one.

runtime:
  device: auto     # auto, cpu, cuda or cuda:N
  precision: auto  # int8 (CPU), fp16 (CUDA) or fp32; auto picks int8 or fp16
  threads: null    # null uses every core

# Take out any stage but the tagger to switch it off. They always run in this order.
stages:
  - tagger        # Finds mentions, their kinds and up to three levels of type.
  - retyper       # Scores each mention against the text of each type.
  - consistency   # Keeps one top-level type; a confident deeper type corrects its parents.
  - coref         # Groups mentions into entities.
  - entity_types  # Gives all of an entity's mentions one set of types.

tagger:
  mention_bias: 0.0  # Higher finds more mentions; lower, fewer and surer ones.

retyper:
  weight: 0.6        # Its share of a type's score. The tagger has the rest.
  shortlist: 4       # How many types get cross-attention, after a dot product has ranked them all.

coref:
  backend: native    # native or fastcoref (an extra)
  fastcoref_model: biu-nlp/f-coref
  link_bias: -1.0    # Higher merges more readily.
  agreement: 1.0     # How much a link needs the rest of the entity to agree with it.

entity_types:
  weight: 0.5          # The share of the score that comes from typing the entity as a whole.
  pronoun_weight: 0.3  # A pronoun's vote, where a name or nominal has 1.

type_threshold: 0.4  # The probability from which a type is written.

# Free-form labels for each entity, in JSONL output.
ultrafine:
  enabled: false
  labels: null       # A file with one label on each line; null is the built-in vocabulary.
  threshold: 0.7
  shortlist: 64
