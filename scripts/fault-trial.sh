#!/usr/bin/env bash
# Tries every command with a full disk, an unwritable folder, Ctrl-C, kill -9 and little memory.
#
# usage: sudo scripts/fault-trial.sh [MINLINK]      on Linux
#
# The small disk is a private mount, and a private process tree shows what a command leaves running.
set -uo pipefail

if [[ ${1:-} != --inside ]]; then
    ((EUID == 0)) || { echo "error: namespaces need root" >&2 && exit 2; }
    work=$(mktemp -d) || exit 2
    trap 'rm -rf "$work"' EXIT
    install -D "${1:-$(dirname "$0")/../target/release/minlink}" "$work/bin/minlink" || exit 2
    unshare --pid --mount-proc --kill-child "$0" --inside "$work"
    exit
fi

(($$ == 1)) || { echo "error: --inside is for this script's own use" >&2 && exit 2; }
cd "$2" && chmod 755 . && mkdir -m 1777 tmp || exit 2
export PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp
trap 'exit 130' INT TERM
tried=0 failed=0

# expect WHAT TEST...: counts a failure unless TEST holds of the last $command.
expect() {
    tried=$((tried + 1))
    "${@:2}" && return
    failed=$((failed + 1))
    echo "FAILED: $1: minlink $command (exit $code: $(head -c 300 stderr))"
}
# try [WRAPPER...]: runs $command, and sets $code.
try() {
    local words
    read -ra words <<<"$command"
    ("$@" minlink "${words[@]}" </dev/null >"${stdout:-/dev/null}" 2>stderr; exit) 2>/dev/null
    code=$?
}
says() { ((code == 2)) && grep -q "$1" stderr; }
snapshot() { find out tmp -type f -exec cksum {} + | sort; }
is_untouched() { [[ $(snapshot) == "$before" ]]; }
nothing_runs() { sleep 0.3 && ! pgrep -r R,S,D -x 'minlink|sleep' >/dev/null; }
fresh_out() {
    find out tmp -mindepth 1 -delete
    cp -r unrun results out/
    echo earlier >out/a
    before=$(snapshot)
}

set -e
minlink gen --seed 1 --boards 20 -o small.in
minlink solve small.in -o small.ans
minlink gen --seed 1 --family random --size 75x75 --boards 1 --pairs 8000 -o slow.in
minlink solve slow.in -o slow.ans
minlink shard plan slow.in --parts 1 --dir unrun --solver reference
minlink shard plan small.in --parts 1 --dir finished
minlink shard run finished 0
minlink bench small.in --solver auto -j 1 --runs 1 --dir results &>/dev/null
mkdir out
mount -t tmpfs -o size=32m,mode=755 tmpfs out
set +e

writers=(
    "solve small.in -o out/a --timings out/b --pair-timings out/c" "solve small.in --dir out"
    "gen -o out/a" "validate small.in --fix -o out/a" "show small.in --svg out/a"
    "stress --dir out -- minlink flaw run memo-dfs" "suite --dir out" "suite --format kattis --dir out"
    "bench small.in --solver auto -j 1 --runs 1 --dir out" "report out/results --svg out/a"
    "shard plan small.in --parts 2 --dir out" "shard run out/unrun 0" "shard merge finished -o out/a"
    "man --dir out"
)
echo "== A full disk, and an unwritable folder"
for command in "${writers[@]}"; do
    fresh_out
    cat /dev/zero >out/filler 2>/dev/null
    try
    rm out/filler
    expect "full disk: a clear error" says "No space left"
    expect "full disk: files as they were" is_untouched
    try setpriv --reuid 65534 --regid 65534 --clear-groups
    expect "unwritable: a clear error" says "Permission denied"
    expect "unwritable: files as they were" is_untouched
done

echo "== A full standard output"
for command in "solve small.in" solvers gen "validate small.in" "check small.in small.ans" \
    "show small.in" "stress --boards 5 -- minlink solve" "flaw list" "flaw run memo-dfs small.in" \
    "flaw audit small.in" "report results" "shard merge finished" "completions bash" man; do
    stdout=/dev/full try
    expect "full output: a clear error" says "No space left"
done

echo "== Ctrl-C, and kill -9"
mkfifo pipe
# Held open and never written, so that a command which reads it is still running when the signal comes.
exec 3<>pipe
printf '#!/bin/sh\nexec sleep 30\n' >bin/stalls && chmod +x bin/stalls
for command in "solve slow.in --solver memo -j 1 -o out/a --timings out/b" \
    "solve slow.in --solver memo -j 1 --dir out" "gen --size 75x75 --family maze --bytes 1G -j 1 -o out/a" \
    "validate pipe --fix -o out/a" "check pipe small.ans" "show pipe --svg out/a" \
    "flaw run memo-dfs pipe" "flaw audit pipe" "stress --time-limit 20s --dir out -- stalls" \
    "shard run out/unrun 0 -j 1"; do
    fresh_out
    try timeout --foreground --preserve-status -s INT 0.15
    expect "Ctrl-C: dies of it" test "$code" = 130
    expect "Ctrl-C: files as they were" is_untouched
    expect "Ctrl-C: nothing left running" nothing_runs
    try timeout --foreground -s KILL 0.15
    expect "kill -9: nothing left running" nothing_runs
    find out -name '.minlink-*.tmp' -delete
    expect "kill -9: only hidden files are left" is_untouched
done

for signal in INT KILL; do
    fresh_out
    command="bench small.in --program p=stalls --dir out"
    try timeout --foreground -s "$signal" 0.5
    expect "$signal: nothing left running" nothing_runs
    [[ $signal == KILL ]] || expect "INT: no scratch left" test -z "$(ls -A tmp)"
    command="report out"
    try
    expect "$signal: the results so far open" test "$code" = 0
done

echo "== A rerun after early signals"
for command in "${writers[@]}"; do
    fresh_out
    for delay in 0.003 0.01 0.03; do try timeout --foreground -s INT "$delay"; done
    expect "Ctrl-C: no hidden files" test -z "$(find out -name '.minlink-*.tmp')"
    for delay in 0.003 0.01 0.03; do try timeout --foreground -s KILL "$delay"; done
    [[ $command == bench* ]] && command+=" --force"
    try
    expect "rerun" test "$code" = "$([[ $command == stress* ]] && echo 1 || echo 0)"
    [[ $command != "shard run"* ]] || expect "rerun: right" cmp slow.ans <(minlink shard merge out/unrun)
done

echo "== Input past each limit, in 2 GB and one second"
printf '65536 1\n' >side.in
printf '65535 65535\n' >cells.in
printf '8193 8192\n' >barely.in
printf '99999999999999999999999 1\n' >number.in
truncate -s 20G binary.in
{ printf '1 1\n' && head -c 2M /dev/zero | tr '\0' ' '; } >row.in && truncate -s 20G row.in
{ printf '1 1\nX\n' && head -c 2M /dev/zero | tr '\0' 1; } >pair.in && truncate -s 20G pair.in
for input in side.in cells.in barely.in number.in binary.in row.in pair.in /dev/zero; do
    for command in "solve $input" "solve $input --dir out" "validate $input" "validate $input --fix -o out/a" \
        "check $input small.ans" "show $input" "stress --input $input --dir out -- minlink solve" \
        "flaw run memo-dfs $input" "flaw audit $input" "bench $input --dir out" \
        "shard plan $input --parts 2 --dir out"; do
        fresh_out
        try prlimit --as=2048000000 timeout --foreground 1
        # For validate a bad input is a verdict, which goes to standard output.
        [[ $command == validate* && $code == 1 ]] ||
            expect "past a limit: refused" says "$input:[0-9]*: \|not a regular file"
    done
done

echo "$failed of $tried checks failed"
((failed == 0))
