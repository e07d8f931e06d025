#!/usr/bin/env bash
# Installs rufes into .venv at the versions in constraints.txt. An argument names extras, such as "test,dask".
set -euo pipefail
cd "$(dirname "$0")/.."
wanted="${1:-} $(cat constraints.txt pyproject.toml | cksum)"
grep -qsxF "$wanted" .venv/installed && exit
[ -x .venv/bin/python ] || "${PYTHON:-python3}" -m venv .venv
echo "Installing into .venv" >&2
.venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".${1:+[$1]}"
echo "$wanted" >> .venv/installed
