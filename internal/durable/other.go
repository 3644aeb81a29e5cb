//go:build !linux

package durable

import (
	"errors"
	"os"
)

func renameNoReplace(_, _ string) error { return errors.ErrUnsupported }

func startWriteBack(*os.File, int64, int64) {}

// Reserve does nothing here.
func Reserve(*os.File, int64) {}

// Evict can only sync here.
func Evict(file *os.File, _, _ int64) error { return file.Sync() }

// Exchange is not possible here.
func Exchange(_, _ string) error { return errors.ErrUnsupported }
