#!/usr/bin/env bash
# Submits the array job and its merge job. To submit only some tasks again,
# list them as logs/merge.log does: submit.sh 2,5-9
set -euo pipefail
tasks=${1:-1-{{.Shards}}}
if (($# > 1)); then
  echo "give the tasks as one list, as in 2,5-9" >&2
  exit 2
fi
cd {{quote .Dir}}
mkdir -p logs
# Slurm reads % as a pattern in all of a log's path, the current folder included.
logs=${PWD//%/%%}/logs

array=$(sbatch --parsable --array="$tasks" --output="$logs/shard-%a.log" array.sbatch)
array=${array%%;*}
# The merge runs even if a task fails, and then names it. As a singleton it also
# waits for the tasks of earlier submissions.
merge=$(sbatch --parsable --dependency="afterany:$array,singleton" --output="$logs/merge.log" merge.sbatch)
echo "Submitted tasks $tasks as job $array, and their merge as job ${merge%%;*}."
