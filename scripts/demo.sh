#!/usr/bin/env bash
# Sets up, runs the pipeline on the sample, and prints its scores.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/setup.sh
.venv/bin/rufes run eval/sample/ltf -o out/sample.tab
.venv/bin/rufes score out/sample.tab --gold eval/sample/gold.tab
