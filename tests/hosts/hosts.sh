#!/usr/bin/env bash
# Test hosts, inside enter.sh. Host N is nodeN, at 10.20.0.N and fd00::N.
#   cluster LAYOUT N…    boot hosts that form a cluster (see layouts.sh)
#   spare LAYOUT N…      boot hosts that have etcd and its certificates, and are no members
#   poweroff N, poweron N
#   run N COMMAND…       run a command on a host, as root
#   etcdctl N ARG…       run etcdctl against a host's member (PORT=2383 for the events cluster)
#   s3                   start an S3 server at 10.20.0.254:7070, with the bucket "backups"
#   write N…             write a key ten times a second through these hosts, and note what is acknowledged
#   acknowledged N…      stop writing, and require these hosts' own copies to hold all of that
#   leader N             print the number of the host that leads
#   fingerprint          print what a run in check mode must leave as it is
set -euo pipefail
here=$(dirname "$0")
etcd_bin=$ETCDOPS_CACHE/etcd-${LAB_ETCD:-3.6}/bin
# shellcheck source=tests/hosts/layouts.sh
source "$here/layouts.sh"

eventually() {
  local deadline=$((SECONDS + 90))
  until "$@" >"$LAB/last-try" 2>&1; do
    ((SECONDS < deadline)) || { echo "gave up on: $*" >&2; cat "$LAB/last-try" >&2; return 1; }
    sleep 0.1
  done
}

issue() {
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2)
  [[ -f $LAB/ca.pem ]] || openssl req -x509 "${key[@]}" -subj /CN=lab-ca -keyout "$LAB/ca-key.pem" -out "$LAB/ca.pem" 2>/dev/null
  openssl req -x509 "${key[@]}" -subj "/CN=node$1" -CA "$LAB/ca.pem" -CAkey "$LAB/ca-key.pem" -keyout "$LAB/node$1-key.pem" -out "$LAB/node$1.pem" \
    -addext basicConstraints=CA:FALSE -addext extendedKeyUsage=serverAuth,clientAuth \
    -addext "subjectAltName=DNS:localhost,IP:127.0.0.1,IP:10.20.0.$1,IP:fd00::$1" 2>/dev/null
}

# Files go straight into the upper layer of the host's overlay, before it boots.
create() {
  local n=$1 root=$LAB/node$1/upper
  [[ -f $LAB/ssh-key ]] || ssh-keygen -q -t ed25519 -N '' -f "$LAB/ssh-key"
  mkdir -p "$root" "$LAB/node$n"/{work,root}
  issue "$n"
  put "$root/etc/hostname" <<<"node$n"
  put "$root/etc/hosts" <<<"127.0.0.1 localhost node$n"
  put "$root/etc/ssh/keys/ops" <"$LAB/ssh-key.pub"
  put "$root/etc/ssh/sshd_config.d/lab.conf" <<<$'AuthorizedKeysFile /etc/ssh/keys/%u\nKexAlgorithms curve25519-sha256'
  put "$root/etc/sudoers.d/ops" <<<$'Defaults !fqdn\nops ALL=(ALL) NOPASSWD: ALL'
  ip netns add "node$n"
  ip link add "node$n" type veth peer name eth0 netns "node$n"
  ip link set "node$n" master lab up
  ip -n "node$n" address add "10.20.0.$n/24" dev eth0
  ip -n "node$n" address add "fd00::$n/64" dev eth0 nodad
  ip -n "node$n" link set eth0 up
  ip -n "node$n" link set lo up
}

# Runs in a mount namespace of its own. /mnt/fast is a second file system, which outlives a power cut.
boot() {
  local host=$LAB/node$1
  mkdir -p "$LAB_CGROUP/node$1"
  echo $$ >"$LAB_CGROUP/node$1/cgroup.procs"
  mount -t overlay overlay -o "lowerdir=$LAB_IMAGE,upperdir=$host/upper,workdir=$host/work" "$host/root"
  mount --bind "${LAB_CGROUP%/*}" /sys/fs/cgroup
  mkdir -p /run/systemd "$host/fast"
  mount -t tmpfs tmpfs /run/systemd
  SYSTEMD_NSPAWN_LOCK=0 exec systemd-nspawn --quiet --boot --register=no --keep-unit --directory="$host/root" --machine="node$1" \
    --network-namespace-path="/run/netns/node$1" --resolv-conf=off --timezone=off --link-journal=no --console=read-only \
    --bind-ro="$etcd_bin/etcd:/usr/local/bin/etcd" --bind-ro="$etcd_bin/etcdctl:/usr/local/bin/etcdctl" --bind="$host/fast:/mnt/fast"
}

poweron() {
  local n
  for n; do
    ip link set "node$n" up
    setsid --fork unshare --mount "$0" boot "$n" </dev/null >"$LAB/node$n/console" 2>&1
  done
  for n; do eventually run "$n" true || { cat "$LAB/node$n/console" >&2; return 1; }; done
}

poweroff() {
  ssh_to "$1" -O exit 2>/dev/null || true
  echo 1 >"$LAB_CGROUP/node$1/cgroup.kill"
  eventually grep -q 'populated 0' "$LAB_CGROUP/node$1/cgroup.events"
  find "$LAB_CGROUP/node$1" -depth -type d -delete
  ip link set "node$1" down
}

# The same options as in the inventory, so that both share one connection.
ssh_to() {
  ssh -F "$here/ssh_config" -i "$LAB/ssh-key" -o "ControlPath=$LAB/ssh-%h" "10.20.0.$1" "${@:2}"
}

run() { ssh_to "$1" "sudo $(printf '%q ' "${@:2}")" </dev/null; }

etcdctl() {
  "$etcd_bin/etcdctl" --endpoints="https://10.20.0.$1:${PORT:-2379}" --cacert="$LAB/ca.pem" --cert="$LAB/node$1.pem" --key="$LAB/node$1-key.pem" "${@:2}"
}

spare() {
  local n
  for n in "${@:2}"; do
    create "$n"
    "lay_out_$1" "$LAB/node$n/upper" "$n" "${members:-}"
  done
  poweron "${@:2}"
}

cluster() {
  local n
  members="${*:2}" spare "$@"
  for n in "${@:2}"; do
    [[ $1 != microshift ]] || eventually run "$n" test -s /var/lib/microshift/etcd/member/snap/db
    [[ $1 == microshift ]] || eventually etcdctl "$n" endpoint health
    [[ $1 != events ]] || PORT=2383 eventually etcdctl "$n" endpoint health
  done
}

s3() {
  mkdir -p "$LAB/s3/backups"
  setsid --fork "$ETCDOPS_CACHE/versitygw/bin/versitygw" --quiet --access lab-access-key --secret lab-secret-key-5ec7e7 --port 10.20.0.254:7070 \
    posix "$LAB/s3" </dev/null >"$LAB/s3.log" 2>&1
  eventually bash -c ': </dev/tcp/10.20.0.254/7070'
}

write() {
  rm -f "$LAB/stop-writing"
  setsid --fork flock "$LAB/writer" "$0" keep_writing "$@" </dev/null >/dev/null 2>&1
}

# Only the first host's cluster counts: a spare host may be running one of its own.
keep_writing() {
  local n key cluster
  cluster=$(etcdctl "$1" get / --write-out=fields | grep ClusterID)
  while [[ ! -e $LAB/stop-writing ]] && ((SECONDS < 900)); do
    for n; do
      key=/written/$EPOCHREALTIME
      if [[ $(etcdctl "$n" --dial-timeout=1s --command-timeout=300ms put "$key" "$n" --write-out=fields) == *"$cluster"* ]]; then
        echo "$key" >>"$LAB/acknowledged"
      fi
      sleep 0.1
    done
  done
}

acknowledged() {
  local n lost
  touch "$LAB/stop-writing"
  flock "$LAB/writer" test "$(wc -l <"$LAB/acknowledged")" -ge 20
  for n; do
    lost=$(etcdctl "$n" get --prefix --keys-only /written/ | sort | comm -13 - <(sort "$LAB/acknowledged"))
    [[ -z $lost ]] || { echo "node$n has lost: $lost" >&2; return 1; }
  done
}

leader() {
  local id
  id=$(etcdctl "$1" endpoint status --write-out=fields | awk '/"Leader"/ {print $3}')
  etcdctl "$1" member list | sed -n "s/^$(printf %x "$id"), started, [a-z]*\([0-9]*\),.*/\1/p"
}

fingerprint() {
  local host n
  for host in "$LAB_CGROUP"/node*; do
    n=${host##*node}
    etcdctl "$n" --command-timeout=1s member list --consistency=s 2>/dev/null || true
    run "$n" systemctl show --property=MainPID etcd etcd-events pod-etcd microshift
    (cd "$LAB/node$n" && find upper/etc upper/usr upper/var/backups upper/var/lib/etcd* fast -maxdepth 4 \
      \( -name member -o -name '.pwd.lock' \) -prune -print -o \( -type d -print -o -printf '%p %s %T@\n' \) 2>/dev/null | sort) || true
  done
  find "$LAB/s3" -type f 2>/dev/null | sort || true
}

"$@"
