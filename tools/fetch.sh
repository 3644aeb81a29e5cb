#!/usr/bin/env bash
# Fetches the named tools into the cache, each once: tools/fetch.sh etcd-3.6 ansible-2.20 …
# Each ends up in $ETCDOPS_CACHE/<name>/bin.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cache=${ETCDOPS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/etcdops}

# conda-forge where micromamba is at hand, else pip.
python_tools() {
  local folder=$1
  shift
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge python=3.12 "$@"
  else
    python3 -m venv "$folder" && "$folder/bin/pip" install --quiet "$@"
  fi
}

conda_tools() {
  command -v micromamba >/dev/null || { echo "Without micromamba these must be on PATH: ${*:2}" >&2; mkdir -p "$1"; return; }
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# debian_tool FOLDER PACKAGE PROGRAM unpacks one program, so that the package's service is not installed.
debian_tool() {
  mkdir -p "$1/bin"
  command -v "$3" >/dev/null || (cd "$1" && apt-get download --quiet "$2" && dpkg-deb --fsys-tarfile ./*.deb | tar -x --strip-components=2 "./usr/bin/$3" && rm ./*.deb)
}

# go_tools FOLDER MODULE NAME=PACKAGE…
go_tools() {
  local tool
  for tool in "${@:3}"; do
    CGO_ENABLED=0 GOFLAGS='' go build -C "$root/tests/tools/$2" -trimpath -buildvcs=false -ldflags='-s -w' -o "$1/bin/${tool%%=*}" "${tool#*=}"
  done
}

recipe() {
  case $1 in
    etcd-3.[567]) echo go_tools "$1" etcd=go.etcd.io/etcd/server/v3 etcdctl=go.etcd.io/etcd/etcdctl/v3 etcdutl=go.etcd.io/etcd/etcdutl/v3 ;;
    versitygw) echo go_tools "$1" versitygw=github.com/versity/versitygw/cmd/versitygw ;;
    golangci-lint) echo conda_tools golangci-lint==2.12.2 ;;
    ansible-2.16) echo python_tools ansible-core==2.16.3 ;;
    ansible-2.20) echo python_tools ansible-core==2.20.3 ;;
    # Any ansible-core that the user's Python can run.
    ansible) echo python_tools 'ansible-core>=2.16' ;;
    python-tools) echo python_tools ansible-core==2.20.3 molecule==25.12.0 ansible-lint==26.3.0 ruff mypy ;;
    peers) echo conda_tools shellcheck minio-server rclone zstd age ;;
    promtool) echo debian_tool prometheus promtool ;;
    kubernetes) echo conda_tools kubernetes-server==1.34.3 ;;
    *) echo "unknown tool: $1" >&2; return 1 ;;
  esac
}

for name; do
  recipe=$(recipe "$name")
  read -r -a words <<<"$recipe"
  wanted="$recipe $(cat "$root/tests/tools/$name/go.mod" 2>/dev/null | cksum || true)"
  folder=$cache/$name
  [[ $(cat "$folder/.fetched" 2>/dev/null) == "$wanted" ]] && continue
  echo "Fetching $name into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$cache"
  "${words[0]}" "$folder" "${words[@]:1}" >&2
  echo "$wanted" >"$folder/.fetched"
done
