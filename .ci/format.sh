#!/usr/bin/env bash
# Format the Python, templates, CSS and JavaScript. With --check, change nothing and fail if that would.
set -euo pipefail
cd "$(dirname "$0")/.."
version=2.4.10
biome="${XDG_CACHE_HOME:-$HOME/.cache}/pokerroll/biome-$version"
[ -x "$biome/bin/biome" ] ||
  micromamba create --quiet --yes --prefix "$biome" --override-channels --channel conda-forge "biome=$version"

export PATH="$PWD/.venv/bin:$PATH"
ruff format "$@"
djangofmt "$@" templates
if [ "$#" = 0 ]; then "$biome/bin/biome" format --write; else "$biome/bin/biome" format; fi
