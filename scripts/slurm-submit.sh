#!/usr/bin/env bash
# Submits a solve or a stress campaign to Slurm, as a job array and a job that gathers it.
# Slurm runs this same file as each job, so that arguments reach the nodes as words, not as code.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm-submit.sh [SBATCH_OPTION...] solve INPUT OUTPUT PARTS DIR [PLAN_OPTION...]
       slurm-submit.sh [SBATCH_OPTION...] stress FIRST_SEED SEEDS DIR [STRESS_OPTION...] -- COMMAND...

Prints the id of the job that gathers the results. Logs go to DIR/logs.
Every node must see the files, and minlink ($MINLINK, or else from $PATH), at the same paths.

  slurm-submit.sh -c 16 --time 30 solve huge.in huge.ans 100 work
  slurm-submit.sh -p short stress 1 50 campaign --for 10m -- ./a.out
END
}

fail() {
    echo "error: $*" >&2
    exit 2
}

# submit DIR TASKS JOB ARGUMENT...: an array of that job, and after it the job in $gather.
submit() {
    local dir=$1 tasks=$2 array
    shift 2
    mkdir -p -- "$dir/logs"
    local logs=${dir//%/%%}/logs
    # With --wait a failed task fails sbatch, and the gathering job must still say which.
    array=$(sbatch --parsable --requeue --job-name "minlink-$1" --array "0-$((tasks - 1))" \
        --output "$logs/%A_%a.log" "${options[@]}" "${array_options[@]}" "$self" --job "$minlink" "$@") ||
        [[ -n $array ]] || exit 2
    array=${array%%;*}
    echo "job array $array; its gathering job logs to $dir/logs/gather.log" >&2
    # After any ending, since a job that waits on success would wait for ever.
    sbatch --parsable --requeue --job-name "minlink-${gather[0]}" --output "$logs/gather.log" \
        "${options[@]}" --dependency "afterany:$array" "$self" --job "$minlink" "${gather[@]}"
}

submit_solve() {
    (($# >= 4)) || fail "solve needs INPUT OUTPUT PARTS DIR; see --help"
    local input=$1 output=$2 parts=$3 dir=$4 option
    shift 4
    [[ -w $(dirname -- "$output") && ! -d $output ]] || fail "cannot write $output"
    "$minlink" shard plan --parts="$parts" --dir="$dir" "$@" -- "$input"
    gather=(merge --output="$output")
    for option; do
        case $option in --timings | --pair-timings) gather+=("$option=$dir/${option#--}.csv") ;; esac
    done
    gather+=(-- "$dir")
    submit "$dir" "$((10#$parts))" part "$dir"
}

submit_stress() {
    [[ $# -ge 5 && $1 =~ ^(0|[1-9][0-9]{0,17})$ && $2 =~ ^[1-9][0-9]{0,6}$ && " $* " == *" -- "* ]] ||
        fail "stress needs FIRST_SEED SEEDS DIR -- COMMAND; see --help"
    local first=$1 seeds=$2 dir=$3
    shift 3
    # A verdict left by an earlier campaign must not stand in for a task that never ran.
    [[ ! -e $dir/seed-$first || ${#array_options[@]} -gt 0 ]] || fail "$dir already holds a campaign"
    gather=(failures "$first" "$seeds" "$dir")
    submit "$dir" "$seeds" seed "$first" "$dir" "$@"
}

job_part() {
    exec "$minlink" shard run -j "$SLURM_CPUS_ON_NODE" -- "$1" "$SLURM_ARRAY_TASK_ID"
}

job_merge() {
    exec "$minlink" shard merge -j "$SLURM_CPUS_ON_NODE" "$@"
}

job_seed() {
    local seed=$(($1 + SLURM_ARRAY_TASK_ID)) code=0
    local dir=$2/seed-$seed
    shift 2
    mkdir -p -- "$dir"
    rm -f -- "$dir/exit-code"
    "$minlink" stress --seed "$seed" --dir="$dir" -j "$SLURM_CPUS_ON_NODE" "$@" >"$dir/report.txt" || code=$?
    echo "$code" >"$dir/exit-code"
    ((code < 2)) || exit "$code"
}

# Lists the failures, smallest first, and copies that one to the top of the folder.
job_failures() {
    local first=$1 seeds=$2 index dir passed=0 failed=() unfinished=()
    cd -- "$3"
    for ((index = 0; index < seeds; index++)); do
        dir=seed-$((first + index))
        case $(cat "$dir/exit-code" 2>/dev/null) in
            0) passed=$((passed + 1)) ;;
            1) failed+=("$(wc -c <"$dir/failure.in") bytes, $dir: $(head -n 1 "$dir/report.txt")") ;;
            *) unfinished+=("$index") ;;
        esac
    done
    ((${#failed[@]} == 0)) || mapfile -t failed < <(printf '%s\n' "${failed[@]}" | sort -n)
    {
        printf '%s\n' "$passed passed, ${#failed[@]} failed, ${#unfinished[@]} unfinished" "${failed[@]}"
        ((${#unfinished[@]} == 0)) || (IFS=, && echo "to finish: --array=${unfinished[*]}")
    } | tee summary.txt
    if [[ ${failed[0]:-} =~ seed-[0-9]+ ]]; then
        cp "${BASH_REMATCH[0]}"/failure.{in,ans,out} .
        exit 1
    fi
    ((${#unfinished[@]} == 0)) || exit 2
}

if [[ ${1:-} == --job ]]; then
    minlink=$2
    case $3 in
        part) job_part "${@:4}" ;;
        merge) job_merge "${@:4}" ;;
        seed) job_seed "${@:4}" ;;
        failures) job_failures "${@:4}" ;;
    esac
    exit
fi

self=$(realpath -- "$0") options=() array_options=() gather=()
while (($#)); do
    case $1 in
        solve | stress)
            minlink=$(command -v "${MINLINK:-minlink}") || fail "minlink is not on the PATH; set MINLINK"
            minlink=$(realpath -s -- "$minlink")
            command -v sbatch >/dev/null || fail "sbatch is not on the PATH"
            if [[ $1 == solve ]]; then submit_solve "${@:2}"; else submit_stress "${@:2}"; fi
            exit
            ;;
        -h | --help) usage && exit ;;
        -a | --array) array_options+=("$1" "${2:-}") && shift ;;
        -a* | --array=*) array_options+=("$1") ;;
        *) options+=("$1") ;;
    esac
    shift || true
done
usage >&2
exit 2
