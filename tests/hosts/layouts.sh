# shellcheck shell=bash disable=SC2154  # hosts.sh sources this
# lay_out_<layout> ROOT N MEMBERS writes one installer's files. MEMBERS is empty for a host that is no member.

put() { install -D -m "${2:-644}" /dev/stdin "$1"; }

# unit ROOT NAME ENABLED, with the [Service] section on stdin.
unit() {
  put "$1/etc/systemd/system/$2.service" <<<"$(printf '[Unit]\nAfter=network.target\n\n[Service]\n%s\n\n[Install]\nWantedBy=multi-user.target' "$(cat)")"
  mkdir -p "$1/etc/systemd/system/multi-user.target.wants"
  [[ -z $3 ]] || ln -s "/etc/systemd/system/$2.service" "$1/etc/systemd/system/multi-user.target.wants/"
}

# initial_cluster MEMBERS PREFIX SUFFIX PORT
initial_cluster() {
  local n list=
  for n in $1; do list+=",$2$n$3=https://10.20.0.$n:$4"; done
  echo "${list#,}"
}

# kubespray_member ROOT N MEMBERS SUFFIX CLIENT_PORT PEER_PORT
kubespray_member() {
  local ssl=/etc/ssl/etcd/ssl address=10.20.0.$2
  unit "$1" "etcd$4" "$3" <<EOT
Type=notify
EnvironmentFile=/etc/etcd$4.env
ExecStart=/usr/local/bin/etcd
Restart=always
RestartSec=2s
EOT
  put "$1/etc/etcd$4.env" 640 <<EOT
# Environment file for etcd
ETCD_DATA_DIR=/var/lib/etcd$4
ETCD_NAME=etcd$2$4
ETCD_ADVERTISE_CLIENT_URLS=https://$address:$5
ETCD_LISTEN_CLIENT_URLS=https://$address:$5,https://127.0.0.1:$5
ETCD_INITIAL_ADVERTISE_PEER_URLS=https://$address:$6
ETCD_LISTEN_PEER_URLS=https://$address:$6
ETCD_INITIAL_CLUSTER=$(initial_cluster "${3:-$2}" etcd "$4" "$6")
ETCD_INITIAL_CLUSTER_STATE=new
ETCD_INITIAL_CLUSTER_TOKEN=k8s_etcd$4
ETCD_QUOTA_BACKEND_BYTES=${QUOTA:-2147483648}

# TLS settings
ETCD_TRUSTED_CA_FILE=$ssl/ca.pem
ETCD_CERT_FILE=$ssl/member-node$2.pem
ETCD_KEY_FILE=$ssl/member-node$2-key.pem
ETCD_CLIENT_CERT_AUTH=true
ETCD_PEER_TRUSTED_CA_FILE=$ssl/ca.pem
ETCD_PEER_CERT_FILE=$ssl/member-node$2.pem
ETCD_PEER_KEY_FILE=$ssl/member-node$2-key.pem
ETCD_PEER_CLIENT_CERT_AUTH=True

# CLI settings
ETCDCTL_ENDPOINTS=https://127.0.0.1:$5
ETCDCTL_CACERT=$ssl/ca.pem
ETCDCTL_CERT=$ssl/admin-node$2.pem
ETCDCTL_KEY=$ssl/admin-node$2-key.pem
EOT
}

lay_out_host() {
  local use
  put "$1/etc/ssl/etcd/ssl/ca.pem" <"$LAB/ca.pem"
  for use in member admin; do
    put "$1/etc/ssl/etcd/ssl/$use-node$2.pem" <"$LAB/node$2.pem"
    put "$1/etc/ssl/etcd/ssl/$use-node$2-key.pem" 600 <"$LAB/node$2-key.pem"
  done
  kubespray_member "$@" '' 2379 2380
}

# kubespray's, with disks that can be filled: /mnt/fast/a and b of its own, and /mnt/fast/backups, which all hosts share.
lay_out_disks() {
  local disk fast=$LAB/node$2/fast
  lay_out_host "$@"
  mkdir -p "$LAB/backups" "$fast"/{a,b,backups}
  for disk in "$LAB/backups" "$fast"/{a,b}; do mountpoint -q "$disk" || mount -t tmpfs -o size=2g tmpfs "$disk"; done
  mount --bind "$LAB/backups" "$fast/backups"
  sed -i 's|^ETCD_DATA_DIR=.*|ETCD_DATA_DIR=/mnt/fast/a/one|' "$1/etc/etcd.env"
  sed -i 's|^RestartSec=.*|&\nTimeoutStopSec=10s|' "$1/etc/systemd/system/etcd.service"
}

lay_out_events() {
  lay_out_host "$@"
  kubespray_member "$@" -events 2383 2382
}

# A unit with a YAML configuration, whose WAL directory lies inside the data directory.
lay_out_yaml() {
  local address=10.20.0.$2 tls="{trusted-ca-file: /etc/etcd/ca.pem, cert-file: /etc/etcd/cert.pem, key-file: /etc/etcd/key.pem, client-cert-auth: true}"
  put "$1/etc/etcd/ca.pem" <"$LAB/ca.pem"
  put "$1/etc/etcd/cert.pem" <"$LAB/node$2.pem"
  put "$1/etc/etcd/key.pem" 600 <"$LAB/node$2-key.pem"
  unit "$1" etcd yes <<<'ExecStart=/usr/local/bin/etcd --config-file /etc/etcd/etcd.conf.yml'
  put "$1/etc/etcd/etcd.conf.yml" <<EOT
name: node$2
data-dir: '/var/lib/etcd'  # on the slow disk
wal-dir: /var/lib/etcd/journal
listen-client-urls: https://$address:2379
advertise-client-urls: https://$address:2379
client-transport-security: $tls
EOT
}

lay_out_microshift() {
  local signer=/var/lib/microshift/certs/etcd-signer
  local pair=$signer/apiserver-etcd-client/client
  put "$1$signer/ca.crt" <"$LAB/ca.pem"
  put "$1$pair.crt" <"$LAB/node$2.pem"
  put "$1$pair.key" 600 <"$LAB/node$2-key.pem"
  unit "$1" microshift yes <<EOT
Type=notify
ExecStart=/usr/local/bin/etcd --data-dir=/var/lib/microshift/etcd --client-cert-auth --trusted-ca-file=$signer/ca.crt \\
  --cert-file=$pair.crt --key-file=$pair.key --listen-client-urls=https://localhost:2379 --advertise-client-urls=https://localhost:2379
EOT
}

lay_out_kubeadm() {
  local use pki=/etc/kubernetes/ssl/etcd address=10.20.0.$2
  put "$1$pki/ca.crt" <"$LAB/ca.pem"
  for use in server peer healthcheck-client; do
    put "$1$pki/$use.crt" <"$LAB/node$2.pem"
    put "$1$pki/$use.key" 600 <"$LAB/node$2-key.pem"
  done
  put "$1/usr/local/bin/kubelet" 755 <"$here/kubelet.py"
  unit "$1" kubelet yes <<<ExecStart=/usr/local/bin/kubelet
  put "$1/etc/kubernetes/manifests/kube-apiserver.yaml" 600 <<<'spec: {containers: [{name: kube-apiserver, command: [sleep, infinity]}]}'
  put "$1/etc/kubernetes/manifests/etcd.yaml" 600 <<EOT
apiVersion: v1
kind: Pod
metadata:
  name: etcd
  namespace: kube-system
spec:
  containers:
  - command:
    - etcd
    - --advertise-client-urls=https://$address:2379
    - --cert-file=$pki/server.crt
    - --client-cert-auth=true
    - --data-dir=/var/lib/etcd
    - --initial-advertise-peer-urls=https://$address:2380
    - --initial-cluster=$(initial_cluster "${3:-$2}" node '' 2380)
    - --key-file=$pki/server.key
    - --listen-client-urls=https://127.0.0.1:2379,https://$address:2379
    - --listen-peer-urls=https://$address:2380
    - --name=node$2
    - --peer-cert-file=$pki/peer.crt
    - --peer-client-cert-auth=true
    - --peer-key-file=$pki/peer.key
    - --peer-trusted-ca-file=$pki/ca.crt
    - --trusted-ca-file=$pki/ca.crt
    image: etcd:3.6.17-0
    name: etcd
    volumeMounts:
    - mountPath: /var/lib/etcd
      name: etcd-data
  hostNetwork: true
  volumes:
  - hostPath:
      path: /var/lib/etcd
      type: DirectoryOrCreate
    name: etcd-data
EOT
}
