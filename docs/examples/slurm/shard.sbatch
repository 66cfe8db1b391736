#!/bin/sh
#SBATCH --job-name=hip-conform
#SBATCH --time=2:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#
# One task of the array that `submit` starts: shard.sbatch SHARDS FOLDER [OPTION...]
# After a preemption or a node failure Slurm runs it again, and --resume goes on where it stopped.
set -eu

shards=$1
folder=$2
shift 2
exec "${HIP_CONFORM:-hip-conform}" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
  --report "$folder/shard-$SLURM_ARRAY_TASK_ID.json"
