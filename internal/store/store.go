// Package store keeps files in a local folder or an S3 folder, behind one interface.
package store

import (
	"context"
	"errors"
	"io"
	"time"
)

// The kinds of store.
const (
	KindLocal = "local"
	KindS3    = "s3"
)

// ErrUnconfirmed marks a deletion that the store reported as done, but that could not be checked.
var ErrUnconfirmed = errors.New("reported as deleted, but that could not be checked")

// ErrDenied marks a request that S3's policy does not allow.
var ErrDenied = errors.New("denies access")

// EntryType tells files from folders, and from what is never touched.
type EntryType int

// Other is a link, a device or the like.
const (
	File EntryType = iota
	Folder
	Other
)

// Entry is one thing directly in a folder.
type Entry struct {
	Name string
	Type EntryType
	Size int64
}

// Store is a folder of snapshots. Names are relative to it, with / between folders.
// No method follows a link inside the store, and none waits longer than the timeout without progress.
type Store interface {
	// Kind is KindLocal or KindS3.
	Kind() string
	// Path is how a result shows name: a file's path, or s3://bucket/key.
	Path(name string) string
	// SidecarFolder is where k3s keeps the metadata files of this store's snapshots.
	SidecarFolder() string

	// List returns all that is directly in folder, which is "" for the store itself, or fails. It is never cut short.
	// A missing store is an error; any other missing folder is empty.
	List(ctx context.Context, folder string) ([]Entry, error)
	// Metadata returns an object's user metadata, with lower-case keys. A missing one gives fs.ErrNotExist.
	Metadata(ctx context.Context, name string) (map[string]string, error)
	// Open reads a file. A missing one gives fs.ErrNotExist.
	Open(ctx context.Context, name string) (Object, error)

	// Create starts a new file, which has no name until it is committed. An existing file is never replaced.
	Create(ctx context.Context, name string) (Upload, error)
	// Unfinished lists the uploads that were neither committed nor aborted.
	Unfinished(ctx context.Context) ([]Unfinished, error)

	// Delete removes files. Each name that is not in the returned map is gone afterwards, or was already.
	Delete(ctx context.Context, names []string) map[string]error
	// DeleteFolder removes a folder and all that is in it, and returns the bytes that it held. The file
	// named last goes last, so that an interrupted deletion leaves a folder that is still recognised.
	DeleteFolder(ctx context.Context, folder, last string) (int64, error)
	// KeepsDeleted reports whether deleting frees no space, as far as the store has let on.
	KeepsDeleted(ctx context.Context) bool
}

// Upload is a file being written. Its memory does not grow with its size.
type Upload interface {
	io.Writer
	// Commit gives the file its name, once all of it is durable.
	Commit() error
	// Abort discards what was written. After a Commit that succeeded it does nothing.
	Abort()
}

// Unfinished is an upload that is still going on, or whose process died.
type Unfinished struct {
	// Name is the one that it would have had.
	Name  string
	Since time.Time
	// IsLive is whether a process on this host is still writing it.
	IsLive  bool
	Discard func(context.Context) error
}

// Object is an open file. Reading in order is fast in every store.
type Object interface {
	io.ReadCloser
	io.ReaderAt
	Size() int64
}
