package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"etcdops/internal/modules/all"
	"etcdops/internal/version"
	"etcdops/tests/lab"
)

// packagePath is what `make dist` wrote.
var packagePath = filepath.Join(lab.Root(), "dist", "etcdops-etcd-"+version.Number+".tar.gz")

func run(t *testing.T, dir, program string, arguments ...string) string {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	require.NoError(t, err, string(out))
	return strings.TrimSpace(string(out))
}

// install puts the collection in an empty folder, for a controller without Go.
func install(t *testing.T, tool, source string) *lab.Ansible {
	a := lab.NewAnsible(t, tool)
	bin := t.TempDir()
	for _, folder := range []string{"/bin", "/usr/bin"} {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if entry.Name() != "go" {
				_ = os.Symlink(filepath.Join(folder, entry.Name()), filepath.Join(bin, entry.Name()))
			}
		}
	}
	a.Env = append(a.Env, "PATH="+bin, "ANSIBLE_COLLECTIONS_PATH="+filepath.Join(a.Dir, "collections"))
	a.Run("ansible-galaxy", "collection", "install", "--offline", source)
	return a
}

func withGo(t *testing.T, a *lab.Ansible) {
	a.Env = append(a.Env, "PATH="+os.Getenv("PATH"), "GOPROXY=off", "GOCACHE="+run(t, "", "go", "env", "GOCACHE"), "GOMODCACHE="+run(t, "", "go", "env", "GOMODCACHE"))
}

// gitURL commits the working tree, so that what is installed is what is being tested.
func gitURL(t *testing.T) string {
	repository := t.TempDir()
	run(t, repository, "git", "init", "--quiet")
	run(t, repository, "git", "--work-tree", lab.Root(), "add", "--all")
	run(t, repository, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--quiet", "--message=test")
	return "git+file://" + repository
}

func mainJob(t *testing.T, a *lab.Ansible) {
	e, p := startEtcd(t, 1, 2, 21), localPlace(t)
	a.Inventory(e, args{"etcd_access_addresses": strings.Join(e.Endpoints(), ",")}, nil)
	p.put(k3s("zulu", 1), data)
	p.put(k3s("alpha", 2), data)
	// Three hosts at once, so they race for the build and for the cache.
	a.Play("etcdops.etcd.prune_snapshots", confirmed.With(p.args.With(keepOne).Prefixed("etcd_snapshot_prune_")))
	require.Equal(t, []string{k3s("alpha", 2)}, p.files())
	a.Play("etcdops.etcd.remove_member", confirmed.With(args{"node": "node2"})).Lacks("WARNING")
	e.Members[0].AwaitHealthy()
	require.Equal(t, []string{"node1", "node21"}, e.Members[0].Names())
}

func TestInstallFromThePackage(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, tool string) {
		a := install(t, tool, packagePath)
		a.Run("ansible-galaxy", "collection", "verify", "--offline", "etcdops.etcd")
		mainJob(t, a)
		var short, full []string
		for _, definition := range all.Modules {
			short, full = append(short, definition.Name), append(full, "etcdops.etcd."+definition.Name)
		}
		for ansible, names := range map[*lab.Ansible][]string{a: full, lab.NewAnsible(t, tool).FromCheckout(): short} {
			pages := gjson.Parse(ansible.Run("ansible-doc", append([]string{"--json"}, names...)...).Text).Map()
			for _, name := range names {
				require.Len(t, pages[name].Get("[doc.options.timeout.description,examples,return]").Array(), 3, name)
			}
		}
	})
}

func TestInstallFromGit(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, tool string) {
		a := install(t, tool, gitURL(t))
		a.Fail(a.Write("play.yml", []byte("[{hosts: localhost, gather_facts: false, tasks: [etcdops.etcd.etcd_service: {}]}]")), args{}).Has("Go is missing")
		withGo(t, a)
		mainJob(t, a)

		// Another folder and another time give the same bytes, since a file's name is its hash.
		built, err := filepath.Glob(filepath.Join(a.Home, ".ansible/etcdops/*/a*"))
		require.NoError(t, err)
		require.Len(t, built, 1)
		require.Contains(t, run(t, "", "tar", "-tf", packagePath), filepath.Base(built[0])+".xz")
	})
}

func TestThePackageIsReproducible(t *testing.T) {
	t.Parallel()
	clone := t.TempDir()
	run(t, "", "git", "clone", "--quiet", strings.TrimPrefix(gitURL(t), "git+"), clone)
	run(t, clone, "make", "dist")
	run(t, "", "cmp", packagePath, filepath.Join(clone, "dist", filepath.Base(packagePath)))
}

func TestTheOtherArchitectureRuns(t *testing.T) {
	t.Parallel()
	other, qemu := "arm64", "qemu-aarch64"
	if runtime.GOARCH == "arm64" {
		other, qemu = "amd64", "qemu-x86_64"
	}
	dir, e := t.TempDir(), startEtcd(t)
	run(t, dir, "sh", "-ec", fmt.Sprintf("tar -xOf %q --wildcards '*/%s.*' | xz -d >etcdops; chmod +x etcdops", packagePath, other))
	require.Contains(t, run(t, dir, qemu, "./etcdops", "etcd_member_info", "--endpoints", e.Members[0].ClientURL), e.Members[0].HexID())
}

func TestTheActionPlugin(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, tool string) {
		a, p := install(t, tool, packagePath), localPlace(t)
		e := lab.StartEtcd(t, lab.EtcdSpec{Flags: []string{"--bcrypt-cost=4"}})
		a.Inventory(e, nil, nil)
		enableLogin(t, e, plantedPassword)
		p.put(k3s("a", 1), data)
		p.put(k3s("a", 2), data)
		p.put("{{ 6 * 7 }}", data)
		vars := args{"endpoints": e.Endpoints(), "id": e.Members[0].HexID(), "dir": p.args["dir"], "password": plantedPassword}
		playbook := filepath.Join(lab.Root(), "tests/integration/testdata/plugin.yml")
		a.Play(playbook, vars, "-vvv", "--diff").Lacks(plantedPassword).Has("VALUE_SPECIFIED_IN_NO_LOG_PARAMETER", "-"+k3s("a", 1), "s3_bucket is not")
		require.Len(t, p.files(), 3)
		require.NotContains(t, run(t, "", "sh", "-c", fmt.Sprintf("grep -rl planted-pa55word %q %q; true", a.Home, a.Dir+"/tmp")), a.Home)

		one := a.Write("one.yml", []byte("[{hosts: etcd, gather_facts: false, tasks: [etcdops.etcd.etcd_service: {}]}]"))
		require.Equal(t, 1, strings.Count(a.Play(one, args{}, "-vvv").Text, "EXEC "), "a warm task is one round trip")

		cache := filepath.Join(a.Home, fmt.Sprint(".etcdops-", os.Getuid()))
		cached := filepath.Join(cache, lab.Files(t, cache)[0])
		whole := lab.ReadFile(t, cached)
		for _, harm := range []string{"truncate -s 1000000 $0", "dd if=/dev/zero of=$0 bs=1M seek=1 count=1 conv=notrunc", "mv $0 $0-older"} {
			run(t, "", "sh", "-ec", "chmod u+w $0; "+harm+"; chmod u-w $0*", cached)
			a.Play(one, args{})
			require.Len(t, lab.Files(t, cache), 1, harm)
			require.True(t, string(whole) == string(lab.ReadFile(t, cached)), harm)
		}

		open := t.TempDir()
		require.NoError(t, os.Chmod(open, 0o777))
		a.Fail(one, args{"etcdops_cache_dir": open}).Has("others may write")

		mac := t.TempDir()
		require.NoError(t, os.Chmod(lab.WriteFile(t, mac, "uname", []byte("#!/bin/sh\necho Darwin arm64\n")), 0o700))
		a.Env = append(a.Env, "PATH="+mac+":"+os.Getenv("PATH"))
		a.Fail(one, args{}).Has("runs on Linux", "Darwin arm64")
	})
}

// The ID must survive Ansible's templating on its way out of one task and into the next.
func TestIDsStayStrings(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, tool string) {
		a := lab.NewAnsible(t, tool).FromCheckout()
		endpoint := lab.FakeMembers(t, 0xfffffffffffffff7, 0x1234567890123456, 0x12345678901e1234)
		a.Play(filepath.Join(lab.Root(), "tests/integration/testdata/ids.yml"), args{"endpoint": endpoint})
	})
}
