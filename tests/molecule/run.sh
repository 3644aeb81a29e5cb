#!/usr/bin/env bash
# Runs one scenario, inside tests/hosts/enter.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
export LAB_TESTS=$PWD MOLECULE_EPHEMERAL_DIRECTORY=$LAB/molecule NO_COLOR=1 ANSIBLE_FORCE_COLOR=0 PY_COLORS=0
molecule --base-config molecule/common/config.yml test --scenario-name "$1" </dev/null >"$LAB/log" 2>&1 || {
  tail -n "${LOG_LINES:-150}" "$LAB/log"
  echo "molecule: $1 failed"
  exit 1
}
if grep -e lab-secret-key -e 'PRIVATE KEY' "$LAB/log"; then
  echo "molecule: $1 printed a secret"
  exit 1
fi
echo "molecule: $1 passed in $SECONDS s"
