package durable

import "os"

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
	if w.written += int64(n); w.written-w.flushed >= flushEvery {
		startWriteBack(w.file, w.flushed, w.written-w.flushed)
		w.flushed = w.written
	}
	return n, err
}
