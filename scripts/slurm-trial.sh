#!/usr/bin/env bash
# Tries slurm-submit.sh on a real two-node Slurm, and kills one node during a solve.
#
# usage: sudo scripts/slurm-trial.sh [MINLINK]      on Debian; installs Slurm's packages if need be
#
# This Slurm has no authentication, so it gets a network of its own that has only loopback.
# It also gets its own process tree, so that nothing outlives the script.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    ((EUID == 0)) || { echo "error: namespaces and Slurm's daemons need root" >&2 && exit 2; }
    minlink=$(realpath -e -- "${1:-$(dirname "$0")/../target/release/minlink}")
    if ! hash slurmctld slurmd sbatch ip 2>/dev/null; then
        apt-get update
        apt-get install -y --no-install-recommends slurmctld slurmd slurm-client iproute2
    fi
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    unshare --net --uts --pid --mount-proc --kill-child "$0" --inside "$minlink" "$work"
    exit
fi

(($$ == 1)) || { echo "error: --inside is for this script's own use" >&2 && exit 2; }
submit=$(realpath "$(dirname "$0")/slurm-submit.sh")
export MINLINK=$2 SLURM_CONF=$3/slurm.conf
cd "$3"
trap '(($? == 0)) || { tail -n 20 ./*.log ./*/logs/*; echo "FAILED" >&2; }' EXIT
trap 'exit 130' INT TERM

# await SECONDS COMMAND...
await() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || { echo "error: timed out on: ${*:2}" >&2 && exit 1; }
        sleep 0.2
    done
}
nodes_are_idle() { [[ $(sinfo -h -t idle -o %D 2>/dev/null) == 2 ]]; }
queue_is_empty() { local jobs && jobs=$(squeue -h) && [[ -z $jobs ]]; }
is_solving() { pgrep --ns "$1" --nslist pid -f 'shard run' >/dev/null; }

hostname localhost
ip link set lo up
# Without an address besides 127.0.0.1, the resolver offers no IPv4 at all.
ip addr add 127.0.0.2/8 dev lo
mkdir state spool-n1 spool-n2
cat >slurm.conf <<END
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthType=auth/none
CredType=cred/none
# A requeued task waits for its credential to expire.
AuthInfo=cred_expire=10
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=2
SlurmdTimeout=10
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/%n.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/%n.log
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16821 CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16822 CPUs=1
PartitionName=trial Nodes=n1,n2 Default=YES State=UP
END
slurmctld -D &>/dev/null &
# A process tree for each node, so that it can die all at once, as in a power cut.
for node in n1 n2; do
    unshare --pid --mount-proc --kill-child slurmd -D -N "$node" &>/dev/null &
done
n2_parent=$!
await 60 nodes_are_idle
n2=$(pgrep -P "$n2_parent")

echo "== Stress: a flawed program, then a right one"
"$submit" stress 1 3 'flawed 100%' --boards 2000 -- "$MINLINK" flaw run memo-dfs
"$submit" --partition trial --time 5 stress 7 2 right --boards 200 -- "$MINLINK" solve
await 180 queue_is_empty
cat 'flawed 100%/summary.txt' right/summary.txt
grep -q '^0 passed, 3 failed, 0 unfinished' 'flawed 100%/logs/gather.log'
grep -q '^2 passed, 0 failed, 0 unfinished' right/summary.txt
"$MINLINK" solve 'flawed 100%/failure.in' | cmp - 'flawed 100%/failure.ans'

echo "== Solve: only some parts, so that the merge names the rest"
"$MINLINK" gen --family random --size 75x75 --boards 3 --pairs 10000 --seed 1 -o big.in
"$MINLINK" solve big.in -o expected.ans
# The slowest solver, so that a part lasts long enough to be killed.
solve=(solve big.in big.ans 7 shards --solver reference --timings)
"$submit" --array 6 "${solve[@]}"
await 180 queue_is_empty
grep 'parts: 0-5$' shards/logs/gather.log
[[ ! -e big.ans ]]

echo "== Solve: all parts, and node n2 dies while it answers one"
"$submit" "${solve[@]}"
await 60 is_solving "$n2"
kill -KILL "$n2"
await 400 queue_is_empty
grep -i 'requeue.*failure of node n2' slurmctld.log
cmp big.ans expected.ans
[[ $(wc -l <shards/timings.csv) == 4 ]]
echo "PASSED: the merge equals solve"
