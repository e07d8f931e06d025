#!/usr/bin/env bash
# Installs rufes into .venv at the versions in constraints.txt. An argument names extras, such as "test,dask".
set -euo pipefail
cd "$(dirname "$0")/.."
wanted="${1:-} $(cat constraints.txt pyproject.toml | cksum)"
grep -qsxF "$wanted" .venv/installed && exit
if [ ! -x .venv/bin/python ]; then
  python=${PYTHON:-python$(cat .python-version)}
  command -v "$python" > /dev/null || { echo "$python was not found. Install it, or set PYTHON to its path." >&2; exit 1; }
  "$python" -m venv .venv
fi
echo "Installing into .venv" >&2
.venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".${1:+[$1]}"
echo "$wanted" >> .venv/installed
