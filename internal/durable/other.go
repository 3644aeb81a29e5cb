//go:build !linux

package durable

import (
	"errors"
	"os"
)

func renameNoReplace(_, _ string) error { return errors.ErrUnsupported }

func startWriteBack(*os.File, int64, int64) {}
