#!/usr/bin/env bash
# Runs a command as the controller of a private network, where hosts.sh can boot hosts with a real systemd.
# The network has no route out, and it, the mounts and every process vanish with the command.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export ETCDOPS_CACHE=${ETCDOPS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/etcdops}
export LAB_IMAGE=$ETCDOPS_CACHE/host-image-1

if ((EUID != 0)); then
  echo "The test hosts are containers with their own network, which needs root: using sudo." >&2
  exec sudo env PATH="$PATH" ETCDOPS_CACHE="$ETCDOPS_CACHE" GOMODCACHE="$(go env GOMODCACHE)" "$0" "$@"
fi
PATH=$PATH:/usr/sbin:/sbin

if [[ -n ${LAB:-} ]]; then
  mount -t tmpfs tmpfs /run
  ip link set lo up
  ip link add lab type bridge
  ip address add 10.20.0.254/24 dev lab
  ip address add fd00::254/64 dev lab nodad
  ip link set lab up
  export PATH=$here:$PATH ANSIBLE_HOME=$ETCDOPS_CACHE/ansible-home ANSIBLE_COLLECTIONS_PATH=$LAB/collections
  mkdir -p "$LAB/collections/ansible_collections/etcdops"
  ln -s "$here/../.." "$LAB/collections/ansible_collections/etcdops/etcd"
  "$@"
  exit
fi

for program in debootstrap systemd-nspawn ip ssh openssl; do
  command -v $program >/dev/null || { echo "$program is missing: install debootstrap, systemd-container, iproute2, openssh-client and openssl" >&2; exit 1; }
done
if [[ ! -d $LAB_IMAGE ]]; then
  echo "Building the hosts' image in $LAB_IMAGE" >&2
  rm -rf "$LAB_IMAGE.partial"
  unshare --mount debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,python3,python3-yaml,openssh-server,sudo,iproute2 \
    bookworm "$LAB_IMAGE.partial" >"$LAB_IMAGE.log" || { tail "$LAB_IMAGE.log" >&2; exit 1; }
  : >"$LAB_IMAGE.partial/etc/machine-id"
  chroot "$LAB_IMAGE.partial" useradd --create-home --shell /bin/bash ops
  mv "$LAB_IMAGE.partial" "$LAB_IMAGE"
fi

LAB=$(mktemp -d -t etcdops-lab.XXXXXX)
LAB_CGROUP=$(findmnt --noheadings --first-only --types cgroup2 --output TARGET)/${LAB##*/}
export LAB LAB_CGROUP
mkdir "$LAB_CGROUP"
clean_up() {
  echo 1 >"$LAB_CGROUP/cgroup.kill"
  until grep -q 'populated 0' "$LAB_CGROUP/cgroup.events"; do sleep 0.1; done
  find "$LAB_CGROUP" -depth -type d -delete
  rm -rf --one-file-system "$LAB"
}
trap clean_up EXIT
unshare --net --mount --pid --mount-proc --fork --kill-child "$0" "$@"
