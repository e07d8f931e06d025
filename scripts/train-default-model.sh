#!/usr/bin/env bash
# Trains the shipped model. Usage: train-default-model.sh DATA OUTPUT, where DATA holds finenews/, ufet/ and
# extra/few-nerd-inter.tar.gz. Run it from the repository's root.
set -euo pipefail
data=${1:?Give the data folder.}
output=${2:?Give the folder to write.}
train() {
  rufes train --config "$(dirname "$0")/$1" "${@:2}" \
    --ltf "$data/finenews/train/ltf" --gold "$data/finenews/train/gold.tab" \
    --dev-ltf "$data/finenews/dev/ltf" --dev-gold "$data/finenews/dev/gold.tab" \
    --ultrafine "$data/ufet/train.jsonl" --ultrafine-labels "$data/ufet/types.txt"
}
prune() {
  # finenews is drawn twice as often: only whole documents show coreference.
  python -m scripts.prune "$stage-2" "$data/finenews/train/ltf" "$data/finenews/train/ltf" "$stage-text.txt" "$@" \
    --data-note "That text is finenews train, UFET's training split, and Wikipedia sentences from the training split of
Few-NERD (Ding et al. 2021, CC BY-SA 4.0)."
}
stage="${output%/}-stage"
[ -f "$stage-1/config.json" ] || train default-model.yaml -o "$stage-1"
[ -f "$stage-2/config.json" ] || train default-model-windows.yaml --init "$stage-1" -o "$stage-2"
python -m scripts.prune.spare_text "$data" "$stage-text.txt"
[ -f "$stage-3/config.json" ] || prune --keep 0.56 --steps 800 --output "$stage-3"
[ -f "$stage-4/config.json" ] || prune --init "$stage-3" --steps 2400 --output "$stage-4"
[ -f "$stage-5/config.json" ] || train default-model-retyper.yaml --init "$stage-4" -o "$stage-5"
python -m scripts.prune.graft "$stage-4" "$stage-5" "$stage-6"
[ -f "$stage-7/config.json" ] || prune --init "$stage-6" --groups 5 --keep 0.6 --steps 1000 --rate 1e-4 --output "$stage-7"
prune --init "$stage-7" --steps 2200 --rate 1e-4 --output "$output"
