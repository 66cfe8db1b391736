#!/bin/sh
#SBATCH --job-name=hip-conform-merge
#SBATCH --time=10
#
# The job that `submit` runs after the array: merge.sbatch FOLDER
set -eu

exec "${HIP_CONFORM:-hip-conform}" merge "$1"/shard-*.json --report "$1/report.json" \
  ${EXPECT:+--expect "$EXPECT"}
