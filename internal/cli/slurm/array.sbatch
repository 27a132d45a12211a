#!/usr/bin/env bash
#SBATCH --array=1-{{.Shards}}
#SBATCH --cpus-per-task={{.CPUs}}
{{template "options" .}}
# Plays one shard, or what is left of it. Submit it with submit.sh.
set -euo pipefail
job={{quote .Dir}}
experiment={{quote .Experiment}}
task=${SLURM_ARRAY_TASK_ID:?submit this job with submit.sh}
cd {{quote .WorkDir}}

if ! cmp -s -- "$experiment" "$job/submitted.toml"; then
  printf '%s has changed since this job was written: restore it from %s, and submit task %s again\n' \
    "$experiment" "$job/submitted.toml" "$task" >&2
  exit 1
fi
# The total is spelt out, since Slurm counts only the tasks of one submission.
exec {{quote .Program}} run{{range .Flags}} {{quote .}}{{end}} \
  --shard "$task/{{.Shards}}" -j "${SLURM_CPUS_PER_TASK:-{{.CPUs}}}" -o "$job/shards/$task" "$experiment"
