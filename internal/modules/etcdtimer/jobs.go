package etcdtimer

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"etcdops/internal/module"
	"etcdops/internal/modules/restoredrill"
	"etcdops/internal/modules/snapshotsave"
	"etcdops/internal/ops/drill"
	"etcdops/internal/ops/save"
	"etcdops/internal/ops/timer"
	"etcdops/internal/option"
	"etcdops/internal/recovery"
	"etcdops/internal/task"
)

// Jobs are the modules that a timer can run. The executable of etcd_timer must hold them.
var Jobs = []module.Definition{snapshotsave.Module, restoredrill.Module}

// snapshotJob checks the arguments as the job will, so that a mistake shows now and not at the first run.
func snapshotJob(t *task.Task, arguments gjson.Result) (timer.Job, error) {
	var set option.Set
	var request save.Request
	request.Declare(&set)
	if err := set.ReadJSON(arguments); err != nil {
		return timer.Job{}, err
	}
	_, invalid := request.Validate()
	_, unusable := request.Stores.Open(t)
	return newJob(snapshotsave.Module, &set, request.Stores.Dir, request.MetricsFile), cmp.Or(invalid, unusable)
}

func drillJob(t *task.Task, arguments gjson.Result) (timer.Job, error) {
	var set option.Set
	var request drill.Request
	request.Declare(&set)
	err := set.ReadJSON(arguments)
	if err == nil && request.Source.Src == recovery.Latest {
		_, err = request.Source.Stores.Open(t)
	}
	return newJob(restoredrill.Module, &set, request.ScratchDir, request.MetricsFile), err
}

var jobMakers = map[string]func(*task.Task, gjson.Result) (timer.Job, error){"snapshot": snapshotJob, "drill": drillJob}

// inherited are the variables that change what a job does. The timer gets those that this task has.
var inherited = regexp.MustCompile(`^(AWS_|ETCDCTL_|ETCDOPS_(PASSWORD|S3_)|SSL_CERT_|(?i:https?|no)_(?i:proxy)$)`)

func newJob(definition module.Definition, set *option.Set, dir, metricsFile string) timer.Job {
	job := timer.Job{Module: definition.Name, Arguments: set.Arguments(""), Writable: map[string]fs.FileMode{}}
	for _, o := range set.All() {
		// The job has another working directory, and may have another home.
		if path, given := job.Arguments[o.Name].(string); given && o.Type == "path" {
			job.Arguments[o.Name], _ = option.ExpandPath(path) // it has been expanded once without an error
		}
	}
	environment := map[string]string{}
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value != "" && inherited.MatchString(name) {
			environment[name] = value
		}
	}
	if len(environment) > 0 {
		job.Arguments[module.EnvironmentKey] = environment
	}
	if metricsFile != "" {
		job.Writable[filepath.Dir(metricsFile)] = 0o755
	}
	if dir != "" {
		job.Writable[dir] = 0o700
	}
	return job
}
