package snapfile

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
)

// watchedSource remembers a failed read, which a decoder would pass on as if the content were bad.
type watchedSource struct {
	Source
	ctx   context.Context
	fault atomic.Pointer[error]
}

func (w *watchedSource) ReadAt(p []byte, offset int64) (n int, err error) {
	if err = w.ctx.Err(); err == nil {
		n, err = w.Source.ReadAt(p, offset)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		w.fault.CompareAndSwap(nil, &err)
	}
	return n, err
}

// stickyReader repeats its first error, because bufio's Peek consumes one.
type stickyReader struct {
	in  io.Reader
	err error
}

func sticky(in io.Reader) io.Reader { return &stickyReader{in: in} }

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.in.Read(p)
	}
	return n, s.err
}
