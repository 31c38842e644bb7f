#!/usr/bin/env bash
# Start PokerRoll with run.py on the newest supported Python, and sign up.
set -euo pipefail
cd "$(dirname "$0")/.."
version=3.15

if ! command -v micromamba >/dev/null; then
  echo "This check gets Python $version from conda-forge, and needs micromamba on PATH to do so." >&2
  echo "Install it: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
  exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
micromamba create --quiet --yes --prefix "$scratch/python" \
  --override-channels --channel conda-forge "python=$version"
"$scratch/python/bin/python" .ci/install.py --run-py
