package integration

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"etcdops/internal/modules/all"
	"etcdops/internal/option"
	"etcdops/internal/secret"
	"etcdops/tests/lab"
)

const (
	plantedPassword = "planted-pa55word"
	plantedToken    = "planted-t0ken"
)

var planted = []string{plantedPassword, plantedToken, lab.SecretKey}

// quoting denies the requests that match, and quotes the keys as a careless server would.
func quoting(matches func(*http.Request) bool) lab.Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		if matches(r) {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, "<Error><Code>AccessDenied</Code><Message>not with %s</Message></Error>", lab.SecretKey)
		}
		return matches(r)
	}
}

func TestAReasonQuotesNoSecret(t *testing.T) {
	t.Parallel()
	bucket := filled(t, lab.StartS3(t, "versitygw"), false)
	isRead := func(r *http.Request) bool { return r.Method == http.MethodGet && r.URL.RawQuery == "" }
	// lab.Call itself fails on a result that holds the key.
	require.Contains(t, prune(t, bucket.Behind(quoting(isRead)), keepOne, args{"verify": true}).OK().Get("ignored.0.reason").Str, "not with "+secret.Mask)
	require.Contains(t, prune(t, bucket.Behind(quoting(isDelete)), keepOne).Refused().Get("kept.1.reason").Str, "not with "+secret.Mask)
}

func TestNoModuleShowsASecretThatItIsGiven(t *testing.T) {
	t.Parallel()
	for _, definition := range all.Modules {
		var set option.Set
		definition.Declare(&set)
		for _, o := range set.All() {
			if !o.IsSecret {
				continue
			}
			// Each is a mistake that a careless message would quote.
			for _, given := range []args{{o.Name: []string{plantedToken}}, {o.Name + "x": plantedToken}, {"options": args{o.Name: plantedToken}, "timeout": "never"}} {
				require.NotContains(t, lab.Call(t, definition.Name, given.With(args{"_ansible_verbosity": 4})).Refused().Raw, plantedToken)
			}
			flag := "--" + o.Flag() + "=" + plantedToken
			for _, line := range [][]string{{flag, flag}, {flag[1:]}, {"--x" + flag[2:]}, {"--" + o.Flag(), "", plantedToken}} {
				command := exec.Command(lab.Executable(definition.Name), line...)
				command.Env = lab.Env(t)
				out, err := command.CombinedOutput()
				require.Error(t, err)
				require.NotContains(t, string(out), plantedToken)
			}
		}
	}
}

// watchArguments collects the command lines of the processes that work below a folder, until it is asked for them.
func watchArguments(folder string) func() string {
	stop, seen := make(chan struct{}), map[string]bool{}
	go func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(10 * time.Millisecond):
			}
			processes, _ := filepath.Glob("/proc/[0-9]*/cwd")
			for _, link := range processes {
				if dir, _ := os.Readlink(link); strings.HasPrefix(dir, folder) {
					line, _ := os.ReadFile(filepath.Join(filepath.Dir(link), "cmdline"))
					seen[string(line)] = true
				}
			}
		}
	}()
	return func() string {
		stop <- struct{}{}
		return strings.Join(slices.Collect(maps.Keys(seen)), "\n")
	}
}

func TestPlaybooksLeaveNoSecretAnywhere(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, tool string) {
		a, e := install(t, tool, packagePath), lab.StartEtcd(t, lab.EtcdSpec{Flags: []string{"--bcrypt-cost=4"}})
		bucket, dir := lab.StartS3(t, "versitygw").NewBucket(t, false), t.TempDir()
		enableLogin(t, e, plantedPassword)
		a.Inventory(e, nil, nil)
		a.Env = append(a.Env, "ANSIBLE_LOG_PATH="+filepath.Join(a.Home, "ansible.log"))
		slow := bucket.Behind(func(http.ResponseWriter, *http.Request, http.Handler) bool {
			time.Sleep(100 * time.Millisecond)
			return false
		})
		vars := slow.With(args{"dir": dir, "metrics_file": dir + "/etcd.prom"}).Prefixed("etcd_snapshot_").With(confirmed, args{
			"etcdops_username": "root", "etcdops_password": plantedPassword, "etcd_restore_scratch_dir": dir,
		})
		denied := bucket.Behind(quoting(isAny)).With(args{"s3_session_token": plantedToken, "retention": 1})

		arguments := watchArguments(a.Dir)
		for _, playbook := range []string{"snapshot", "restore_drill", "defrag"} {
			a.Play("etcdops.etcd."+playbook, vars, "-vvvv", "--diff").Lacks(planted...)
		}
		a.Fail("etcdops.etcd.prune_snapshots", denied.Prefixed("etcd_snapshot_prune_"), "-vvvv").Has("not with").Lacks(planted...)
		a.Fail("etcdops.etcd.health", vars.With(args{"etcdops_username": "nobody"}), "-vvvv").Has("check username and password").Lacks(planted...)

		shown := arguments()
		require.Contains(t, shown, "etcd_snapshot\x00-", "the module was not seen")
		for _, root := range []string{a.Home, a.Dir + "/tmp", dir} {
			if _, err := os.Stat(root); err == nil {
				for _, name := range lab.Files(t, root) {
					shown += string(lab.ReadFile(t, filepath.Join(root, name)))
				}
			}
		}
		shown += string(lab.ReadFile(t, e.Members[0].Log))
		for _, text := range planted {
			require.False(t, strings.Contains(shown, text), text)
		}
	})
}
