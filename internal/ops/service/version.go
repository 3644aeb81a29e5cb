package service

import (
	"context"
	"debug/elf"
	"regexp"

	"etcdops/internal/textfile"
)

var versionText = regexp.MustCompile(`(?m)(?:^etcd Version: |image: *\S*etcd\S*?:v?)(\d+\.\d+)`)

// Version is the installed etcd's major and minor version, from the program or the pod's image. It is "" if that is not known.
func (e *Etcd) Version(ctx context.Context) string {
	var text string
	if path, err := e.configFile(); err == nil && e.Unit == "" {
		manifest, _ := textfile.Read(path)
		text = string(manifest)
	} else if program, err := elf.Open(e.Program); err == nil { // a wrapper script might start etcd instead
		_ = program.Close()
		text, _ = e.Manager.Run(ctx, e.Program, "--version")
	}
	if match := versionText.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
