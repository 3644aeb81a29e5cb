// Package integration tests the built executables, roles and playbooks against real etcd, S3 and Ansible.
package integration

import (
	"os"
	"testing"

	"etcdops/tests/lab"
)

type args = lab.Args

// s3Servers are versitygw and, in CI, MinIO, which only conda-forge packages.
func s3Servers() []string {
	if os.Getenv("CI") != "" {
		return []string{"versitygw", "minio"}
	}
	return []string{"versitygw"}
}

// each runs a parallel subtest for each name.
func each(t *testing.T, names []string, test func(t *testing.T, name string)) {
	t.Parallel()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

var (
	etcdVersions    = []string{"3.5", "3.6", "3.7"}
	ansibleVersions = []string{"ansible-2.16", "ansible-2.20"}
)

func startEtcd(t *testing.T, hosts ...int) *lab.Etcd {
	return lab.StartEtcd(t, lab.EtcdSpec{Hosts: hosts})
}
