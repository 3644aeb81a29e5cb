package snapshot

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Recognizer tells snapshots by their names.
type Recognizer struct {
	// Pattern, if set, is the only thing that is recognised.
	Pattern *Pattern
	// Series is the one asked for. It settles where a k3s name ends and its node begins.
	Series string
	// Zone is the time zone of names that carry none.
	Zone *time.Location
}

const dirty = "__POSSIBLY_DIRTY__"

var (
	k3sName       = regexp.MustCompile(`^([^.].*-[A-Za-z0-9.-]+)-([1-9]\d{9})(?:\.zip)?$`)
	k3sNode       = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.-]*$`)
	openShiftName = regexp.MustCompile(`^snapshot_(\d{4}-\d\d-\d\d_\d{6})(` + dirty + `)?\.db$`)
	cronName      = regexp.MustCompile(`^etcd-snapshot-(\d{8}-\d{6})\.db$`)
	kubesprayName = regexp.MustCompile(`^etcd-(\d{4}-\d\d-\d\d_\d\d:\d\d:\d\d)$`)
)

// IsPartial reports whether a file's name marks it as still being written, or abandoned.
func IsPartial(file string) bool {
	return strings.HasSuffix(file, ".part") || strings.HasSuffix(file, ".partial") || strings.HasSuffix(file, ".tmp")
}

// File recognises a regular file.
func (r Recognizer) File(name string) (Snapshot, bool) {
	found, known := r.knownFile(name)
	if !known {
		found = Snapshot{Entry: name, Layout: Cron}
	}
	return r.filter(found, known)
}

// Folder recognises a folder by its name. It is a snapshot only if it holds KubesprayFile.
func (r Recognizer) Folder(name string) (Snapshot, bool) {
	taken, known := r.timeIn(kubesprayName, "2006-01-02_15:04:05", name)
	if !known {
		return Snapshot{}, false
	}
	return r.filter(Snapshot{Entry: name, Layout: Kubespray, Time: taken}, true)
}

// filter applies the pattern. A name in a known layout keeps that layout's owner, so no pattern reaches another cluster's snapshots.
func (r Recognizer) filter(found Snapshot, known bool) (Snapshot, bool) {
	if r.Pattern == nil {
		return found, known
	}
	taken, matches := r.Pattern.Match(found.Entry, r.Zone)
	if !known {
		found.Time = taken
	}
	return found, matches && !IsPartial(found.Entry)
}

func (r Recognizer) knownFile(name string) (Snapshot, bool) {
	if own, ok := ParseOwn(name); ok {
		return Snapshot{Entry: name, Layout: Own, Cluster: own.Cluster, Name: own.Name, Node: own.Node, Time: own.Time}, true
	}
	if taken, ok := r.timeIn(cronName, "20060102-150405", name); ok {
		return Snapshot{Entry: name, Layout: Cron, Name: Scheduled, Time: taken}, true
	}
	if taken, ok := r.timeIn(openShiftName, "2006-01-02_150405", name); ok {
		return Snapshot{Entry: name, Layout: OpenShift, Time: taken}, true
	}
	return r.k3s(name)
}

func (r Recognizer) timeIn(shape *regexp.Regexp, layout, name string) (time.Time, bool) {
	match := shape.FindStringSubmatch(name)
	if match == nil {
		return time.Time{}, false
	}
	taken, err := time.ParseInLocation(layout, match[1], r.Zone)
	return taken.UTC(), err == nil
}

// k3s reads <series>-<node>-<unix seconds>. Both may hold hyphens, so the longest known series wins.
func (r Recognizer) k3s(name string) (Snapshot, bool) {
	match := k3sName.FindStringSubmatch(name)
	if match == nil {
		return Snapshot{}, false
	}
	series, _, _ := strings.Cut(match[1], "-")
	for _, known := range []string{Scheduled, OnDemand, r.Series} {
		if len(known) > len(series) && strings.HasPrefix(match[1]+"-", known+"-") {
			series = known
		}
	}
	node := strings.TrimPrefix(match[1][len(series):], "-")
	seconds, _ := strconv.ParseInt(match[2], 10, 64)
	return Snapshot{Entry: name, Layout: K3s, Name: series, Node: node, Time: time.Unix(seconds, 0).UTC()}, series != "" && k3sNode.MatchString(node)
}

// WithK3sNode splits a k3s name again where the node is known, as it is from S3 metadata.
func (s Snapshot) WithK3sNode(node string) Snapshot {
	if series, ok := strings.CutSuffix(s.Name+"-"+s.Node, "-"+node); ok && node != "" && series != "" {
		s.Name, s.Node = series, node
	}
	return s
}

// OpenShiftResources returns the archive that goes with an OpenShift snapshot, given what exists, or "".
func OpenShiftResources(file string, exists func(string) bool) string {
	match := openShiftName.FindStringSubmatch(file)
	stamp, mark, otherMark := match[1], match[2], dirty
	if mark != "" {
		otherMark = ""
	}
	archive := func(mark string) string { return "static_kuberesources_" + stamp + mark + ".tar.gz" }
	switch {
	case exists(archive(mark)):
		return archive(mark)
	case exists(archive(otherMark)) && !exists("snapshot_"+stamp+otherMark+".db"):
		return archive(otherMark)
	}
	return ""
}
