#!/usr/bin/env bash
# Trains the shipped model. Usage: train-default-model.sh DATA OUTPUT, where DATA holds finenews/ and ufet/.
set -euo pipefail
data=${1:?Give the data folder.}
rufes train --config "$(dirname "$0")/default-model.yaml" -o "${2:?Give the folder to write.}" \
  --ltf "$data/finenews/train/ltf" --gold "$data/finenews/train/gold.tab" \
  --dev-ltf "$data/finenews/dev/ltf" --dev-gold "$data/finenews/dev/gold.tab" \
  --ultrafine "$data/ufet/train.jsonl" --ultrafine-labels "$data/ufet/types.txt"
