package durable

import (
	"os"
	"time"
)

// Writer writes a large file and starts its write-back as it goes. The final sync then has
// little left to do, and etcd's own syncs on that disk do not queue behind a gigabyte.
type Writer struct {
	file             *os.File
	written, flushed int64
}

// flushEvery is how many bytes may be dirty before their write-back is started.
const flushEvery = 8 << 20

// NewWriter wraps an empty file.
func NewWriter(file *os.File) *Writer { return &Writer{file: file} }

func (w *Writer) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	w.grewTo(w.written + int64(n))
	return n, err
}

func (w *Writer) grewTo(size int64) {
	if w.written = size; w.written-w.flushed >= flushEvery {
		startWriteBack(w.file, w.flushed, w.written-w.flushed)
		w.flushed = w.written
	}
}

// FlushBehind does the same for a file that other code is about to write, until stop is called. It tells seen each size.
func FlushBehind(path string, seen func(size int64)) (stop func()) {
	done := make(chan struct{})
	go func() {
		var w Writer
		defer func() { _ = w.file.Close() }()
		for {
			select {
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
			}
			if w.file == nil {
				w.file, _ = os.Open(path) // it may not exist yet
			} else if info, err := w.file.Stat(); err == nil {
				w.grewTo(info.Size())
				seen(info.Size())
			}
		}
	}()
	return func() { close(done) }
}
