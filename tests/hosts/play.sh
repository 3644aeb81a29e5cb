#!/usr/bin/env bash
# Runs a shipped playbook from a scenario's own script, with the scenario's inventory:
#   play.sh passes|fails|rests PLAYBOOK TEXT [ARG…]
# Its output must hold TEXT. With "rests" it must also pass and change nothing.
set -uo pipefail
out=$(ansible-playbook --inventory "$MOLECULE_SCENARIO_DIRECTORY/${INVENTORY:-inventory.yml}" "etcdops.etcd.$2" "${@:4}" </dev/null 2>&1)
outcome=$(test $? = 0 && echo passes || echo fails)
[[ $outcome == passes && $1 == rests && $out != *'changed: ['* ]] && outcome=rests
# Ansible folds long messages.
[[ $outcome == "$1" && $(tr -s ' \n' ' ' <<<"$out") == *"$3"* ]] && exit
tail -n 120 <<<"$out" >&2
echo "expected that $2 $1 with '$3', but it $outcome" >&2
exit 1
