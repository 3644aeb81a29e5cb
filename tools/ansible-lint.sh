#!/usr/bin/env bash
# Lints the checkout, which it also offers as the installed collection, so that full names resolve.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/ansible_collections/etcdops"
ln -s "$PWD" "$work/ansible_collections/etcdops/etcd"
ANSIBLE_COLLECTIONS_PATH=$work ANSIBLE_LIBRARY=$PWD/library ANSIBLE_ROLES_PATH=$PWD/roles ansible-lint -q --nocolor "$@" </dev/null
