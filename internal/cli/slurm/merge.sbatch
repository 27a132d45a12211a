#!/usr/bin/env bash
#SBATCH --cpus-per-task=1
{{template "options" .}}
# Joins the shards, or names those to submit again. Submit it with submit.sh.
set -euo pipefail
cd {{quote .Dir}}
shopt -s nullglob
exec {{quote .Program}} merge shards/* -o merged
