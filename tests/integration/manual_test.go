package integration

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"etcdops/internal/module"
	"etcdops/internal/modules/all"
	"etcdops/internal/option"
	"etcdops/internal/version"
	"etcdops/tests/lab"
)

// The manual's commands themselves run in the molecule scenario "manual".

func readAll(t *testing.T, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(lab.Root(), pattern))
		require.NotEmpty(t, paths, pattern)
		for _, path := range paths {
			texts[path] = string(lab.ReadFile(t, path))
		}
	}
	return texts
}

func manual(t *testing.T) map[string]string { return readAll(t, "README.md", "docs/*.md") }

// found returns the first group of each match.
func found(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func blocks(language, page string) []string { return found("(?s)```"+language+"\n(.*?)```", page) }

func page(t *testing.T, name string) string {
	return string(lab.ReadFile(t, filepath.Join(lab.Root(), "docs", name+".md")))
}

func TestTheManualNamesOnlyWhatExists(t *testing.T) {
	t.Parallel()
	pages := manual(t)
	source := strings.Join(slices.Collect(maps.Values(readAll(t, "roles/*/*/*.yml", "playbooks/*.yml", "library/*.yml", "plugins/action/*.py"))), "\n")
	names, makefile := found(`\b(etcd(?:ops)?_\w+)`, source), string(lab.ReadFile(t, filepath.Join(lab.Root(), "Makefile")))
	// A module of the manual's own, kubespray's, and metrics, which other tests read.
	elsewhere := regexp.MustCompile(`^(etcd_voters|etcd_node|etcdops_(snapshot|drill)_.*)$`)
	for path, text := range pages {
		for _, name := range found(`\b(etcd(?:ops)?_\w+)`, text) {
			require.True(t, slices.Contains(names, name) || elsewhere.MatchString(name), "%s names %s", path, name)
		}
		for _, target := range found("(?m)(?:^|`)make ([a-z]+)", text) {
			require.Contains(t, makefile, "\n"+target+":", path)
		}
		for _, file := range found("`((?:internal|tests|cmd)/[\\w./-]+)`", text) {
			_, err := os.Stat(filepath.Join(lab.Root(), file))
			require.True(t, err == nil || strings.Contains(file, "voters"), "%s names %s", path, file)
		}
		for _, number := range found(`etcdops-etcd-([\d.]+)\.tar`, text) {
			require.Equal(t, version.Number, number, path)
		}
		for _, link := range found(`\]\(([^)]+)\)`, text) {
			file, anchor, _ := strings.Cut(link, "#")
			target := filepath.Join(filepath.Dir(path), cmp.Or(file, filepath.Base(path)))
			require.FileExists(t, target, path)
			if anchor != "" {
				require.Regexp(t, `(?im)^#+ `+strings.ReplaceAll(anchor, "-", "[- ]")+"$", pages[target], "%s links to %s", path, link)
			}
		}
		if filepath.Base(path) != "README.md" {
			require.Contains(t, pages[filepath.Join(lab.Root(), "README.md")], "(docs/"+filepath.Base(path)+")")
		}
	}
}

// checkTasks gives each module that a piece of YAML calls its arguments, and counts the calls. It runs none.
func checkTasks(t *testing.T, node any) (calls int) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			calls += checkTasks(t, item)
		}
	case map[string]any:
		for key, value := range node {
			name, isCall := strings.CutPrefix(key, "etcdops.etcd.")
			if !isCall {
				calls += checkTasks(t, value)
				continue
			}
			at := slices.IndexFunc(all.Modules, func(d module.Definition) bool { return d.Name == name })
			require.NotEqual(t, -1, at, name)
			given, _ := value.(map[string]any)
			maps.DeleteFunc(given, func(key string, _ any) bool { return key == option.Bundle }) // a variable of the reader's
			var set option.Set
			all.Modules[at].Declare(&set)
			require.NoError(t, set.ReadJSON(gjson.ParseBytes(args{}.With(given).JSON())), name)
			calls++
		}
	}
	return calls
}

func TestEveryExampleHasValidOptions(t *testing.T) {
	t.Parallel()
	parse := func(text string) (node any) {
		require.NoError(t, yaml.Unmarshal([]byte(text), &node), text)
		return node
	}
	for _, definition := range all.Modules {
		require.Positive(t, checkTasks(t, parse(definition.Examples)), definition.Name)
	}
	calls := 0
	for _, text := range manual(t) {
		for _, block := range blocks("yaml", text) {
			calls += checkTasks(t, parse(block))
		}
	}
	require.Positive(t, calls)
}

func TestTheManualsNewModuleWorks(t *testing.T) {
	t.Parallel()
	dir, sources, replaced := t.TempDir(), blocks("go", page(t, "architecture")), args{}
	for i, path := range found("is `([\\w/]+\\.go)`:", page(t, "architecture")) {
		replaced[filepath.Join(lab.Root(), path)] = lab.WriteFile(t, dir, path, []byte(sources[i]))
	}
	run(t, lab.Root(), "go", "build", "-overlay", lab.WriteFile(t, dir, "overlay.json", args{"Replace": replaced}.JSON()), "-o", dir+"/voters", "./modules/etcd_voters")
	command := exec.Command(dir+"/voters", "--json", "--endpoints", startEtcd(t, 1, 2).Endpoints()[0])
	command.Env = lab.Env(t)
	require.EqualValues(t, 2, lab.Finish(t, command, nil).OK().Get("voters").Int())
}

func TestTheManualsS3PolicyIsEnough(t *testing.T) {
	t.Parallel()
	e, server := startEtcd(t), lab.StartS3(t, "versitygw")
	bucket := server.NewBucket(t, false)
	run(t, "", lab.Tool(t, "versitygw", "versitygw"), "admin", "--access", lab.AccessKey, "--secret", lab.SecretKey, "--endpoint-url", server.URL,
		"create-user", "--access", "least", "--secret", "least-secret", "--role", "user")
	// This server takes it as the bucket's policy, which must name the user.
	policy := strings.NewReplacer(":::backups", ":::"+bucket.Name, `"Effect"`, `"Principal": "least", "Effect"`).Replace(blocks("json", page(t, "snapshots"))[0])
	require.NoError(t, server.Client.SetBucketPolicy(t.Context(), bucket.Name, policy))
	least := bucket.Args().With(args{"s3_access_key": "least", "s3_secret_key": "least-secret", "s3_region": "us-east-1", "s3_folder": "etcd"})

	e.Members[0].Fill(9) // so that it goes in parts
	for deleted := range 2 {
		taken := save(t, e.Connection(), least, args{"retention": 1}).Changed()
		require.Empty(t, taken.Strings("warnings"))
		require.Len(t, taken.Strings("deleted"), deleted)
	}
	save(t, e.Connection(), least, args{"s3_folder": "elsewhere"}).Refused("s3:PutObject")
	drill(t, least, args{"src": "latest"}).Refused("s3:GetObject")
}
