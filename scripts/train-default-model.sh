#!/usr/bin/env bash
# Trains the shipped model. Usage: train-default-model.sh DATA OUTPUT, where DATA holds finenews/ and ufet/.
set -euo pipefail
data=${1:?Give the data folder.}
output=${2:?Give the folder to write.}
train() {
  rufes train --config "$(dirname "$0")/$1" "${@:2}" \
    --ltf "$data/finenews/train/ltf" --gold "$data/finenews/train/gold.tab" \
    --dev-ltf "$data/finenews/dev/ltf" --dev-gold "$data/finenews/dev/gold.tab" \
    --ultrafine "$data/ufet/train.jsonl" --ultrafine-labels "$data/ufet/types.txt"
}
first="${output%/}-stage1"
[ -f "$first/config.json" ] || train default-model.yaml -o "$first"
train default-model-windows.yaml --init "$first" -o "$output"
