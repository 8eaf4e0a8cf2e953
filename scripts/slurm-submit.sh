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
    local dir=$1 tasks=$2 id
    shift 2
    mkdir -p -- "$dir/logs"
    local logs=${dir//%/%%}/logs
    # With --wait a failed task fails sbatch, and the gathering job must still say which.
    id=$(sbatch --parsable --requeue --job-name "minlink-$1" --array "${array:-0-$((tasks - 1))}" \
        --output "$logs/%A_%a.log" "${options[@]}" "$self" --job "$minlink" "$@") ||
        [[ -n $id ]] || exit 2
    id=${id%%;*}
    echo "job array $id; its gathering job logs to $dir/logs/gather.log" >&2
    # After any ending, since a job that waits on success would wait for ever.
    sbatch --parsable --requeue --job-name "minlink-${gather[0]}" "${options[@]}" \
        --output "$logs/gather.log" --dependency "afterany:$id" "$self" --job "$minlink" "${gather[@]}"
}

submit_solve() {
    (($# >= 4)) || fail "solve needs INPUT OUTPUT PARTS DIR; see --help"
    local input=$1 output=$2 parts=$3 dir=$4 option
    shift 4
    [[ $parts =~ ^[0-9]{1,9}$ ]] || fail "PARTS must be a number, not $parts"
    check_array "$((10#$parts))"
    [[ -w $(dirname -- "$output") && ! -d $output && (! -e $output || -w $output) ]] || fail "cannot write $output"
    [[ ! $output -ef $input ]] || fail "$output is the input, and would be overwritten"
    for option; do
        case $option in
            --parts | --parts=* | --dir | --dir=*) fail "${option%%=*} is set by PARTS and DIR; leave it out" ;;
            -h | --help) fail "see \`minlink shard plan --help\` for the plan's options" ;;
        esac
    done
    "$minlink" shard plan --parts="$parts" --dir="$dir" "$@" -- "$input"
    gather=(merge --output="$output")
    for option; do
        case $option in --timings | --pair-timings) gather+=("$option=$dir/${option#--}.csv") ;; esac
    done
    gather+=(-- "$dir")
    submit "$dir" "$((10#$parts))" part "$dir"
}

submit_stress() {
    [[ $# -ge 5 && $1 =~ ^(0|[1-9][0-9]{0,17})$ && $2 =~ ^[1-9][0-9]{0,6}$ ]] ||
        fail "stress needs FIRST_SEED SEEDS DIR -- COMMAND; see --help"
    local first=$1 seeds=$2 dir=$3
    shift 3
    check_array "$seeds"
    check_stress_options "$@"
    # A verdict left by an earlier campaign must not stand in for a task that never ran.
    [[ ! -e $dir/seed-$first || -n $array ]] || fail "$dir already holds a campaign"
    gather=(failures "$first" "$seeds" "$dir")
    submit "$dir" "$seeds" seed "$first" "$dir" "$@"
}

# check_stress_options [STRESS_OPTION...] -- COMMAND...: finds here what every task would refuse.
check_stress_options() {
    local given=()
    while (($#)) && [[ $1 != -- ]]; do
        case $1 in
            --seed | --seed=*) fail "each task has its own seed, from FIRST_SEED on; leave out --seed" ;;
            --dir | --dir=*) fail "each task has its own folder in DIR; leave out --dir" ;;
            --input | --input=*) fail "--input tests one file, so it needs no job array" ;;
            -h | --help) fail "see \`minlink stress --help\` for its options" ;;
        esac
        given+=("$1")
        shift
    done
    (($# >= 2)) || fail "stress needs FIRST_SEED SEEDS DIR -- COMMAND; see --help"
    [[ $2 != */* || -e $2 ]] || fail "$2 does not exist"
    # Options ahead of --help are parsed, and nothing runs.
    "$minlink" stress "${given[@]}" --help >/dev/null || exit 2
}

# check_array TASKS: refuses an --array that names a task past the last.
check_array() {
    local index indexes
    IFS=,- read -ra indexes <<<"${array%\%*}"
    for index in "${indexes[@]%:*}"; do
        [[ $index =~ ^[0-9]{1,9}$ ]] || fail "cannot read --array $array"
        ((10#$index < $1)) || fail "--array names task $index, but the tasks are 0 to $(($1 - 1))"
    done
}

# Whether this long option of sbatch, which may be abbreviated, stands without a next word as its value.
is_switch() {
    local name
    for name in consolidate-segments contiguous exclusive get-user-env hold ignore-pbs nice no-kill no-requeue \
        oom-kill-step overcommit oversubscribe parsable propagate quiet reboot requeue spread-job spread-segments \
        stepmgr test-only usage use-min-nodes verbose version wait; do
        [[ --$name != "$1"* ]] || return 0
    done
    return 1
}

# take_option WORD...: notes the first of sbatch's options, and sets $taken to its number of words.
take_option() {
    local name value has_value=1
    taken=1
    if [[ $1 == --*=* ]]; then
        name=${1%%=*} value=${1#*=}
    elif [[ $1 == --* ]]; then
        name=$1
        is_switch "$1" || has_value=0
    elif [[ $1 =~ ^-([HOQsvVW]+)(.*)$ ]]; then
        # Short switches may run together, and into one option that has a value.
        local switches=${BASH_REMATCH[1]} rest=${BASH_REMATCH[2]}
        [[ $switches != *V* ]] || fail "-V submits no job"
        [[ -z ${switches//Q/} ]] || options+=("-${switches//Q/}")
        [[ -z $rest ]] || take_option "-$rest" "${@:2}"
        return
    else
        name=${1:0:2} value=${1:2}
        [[ -n $value || $name == -k ]] || has_value=0
    fi
    if ((!has_value)); then
        (($# >= 2)) || fail "$1 needs a value"
        value=$2 taken=2
    fi
    case $name in
        -a | --ar*) array=$value ;;
        -D | --chd*) fail "$name would change what the paths mean; run this script from that folder" ;;
        --wr* | --te* | --usa* | --vers*) fail "$name would keep the jobs from being submitted" ;;
        # It could hide the array's id, which the gathering job needs.
        --qui*) ;;
        *) options+=("${@:1:taken}") ;;
    esac
}

job_part() {
    exec "$minlink" shard run -j "$SLURM_CPUS_ON_NODE" -- "$1" "$SLURM_ARRAY_TASK_ID"
}

job_merge() {
    exec "$minlink" shard merge -j "$SLURM_CPUS_ON_NODE" "$@"
}

job_seed() {
    local seed=$(($1 + SLURM_ARRAY_TASK_ID)) code=0
    local dir=$2/seed-$seed threads=(-j "$SLURM_CPUS_ON_NODE") word
    shift 2
    for word; do
        case $word in
            --) break ;;
            -j* | --threads | --threads=*) threads=() ;;
        esac
    done
    mkdir -p -- "$dir"
    rm -f -- "$dir/exit-code"
    "$minlink" stress --seed "$seed" --dir="$dir" "${threads[@]}" "$@" >"$dir/report.txt" || code=$?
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

self=$(realpath -- "$0") options=() array="" gather=() taken=0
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
        -[!-]* | --?*) take_option "$@" ;;
        *) fail "expected solve or stress after sbatch's options, found $1; see --help" ;;
    esac
    shift "$taken"
done
usage >&2
exit 2
