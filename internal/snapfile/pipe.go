package snapfile

import (
	"io"
	"sync/atomic"
)

const pipeBuffers = 4

// Pipe lets a stage of a stream run on a core of its own. It gathers writes into a few large buffers, which it reuses.
type Pipe struct {
	current    []byte
	full, free chan []byte
	done       chan struct{}
	err        atomic.Pointer[error]
}

// NewPipe starts a pipe into out. The caller must Close it.
func NewPipe(out io.Writer) *Pipe {
	p := &Pipe{full: make(chan []byte, pipeBuffers), free: make(chan []byte, pipeBuffers), done: make(chan struct{})}
	for range pipeBuffers {
		p.free <- make([]byte, 0, bufferSize)
	}
	p.current = <-p.free
	go func() {
		defer close(p.done)
		for buffer := range p.full {
			if p.failure() == nil && len(buffer) > 0 {
				if _, err := out.Write(buffer); err != nil {
					p.err.Store(&err)
				}
			}
			p.free <- buffer[:0]
		}
	}()
	return p
}

func (p *Pipe) failure() error {
	if err := p.err.Load(); err != nil {
		return *err
	}
	return nil
}

// Write may report the failure of an earlier write.
func (p *Pipe) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), cap(p.current)-len(p.current))
		if p.current, rest = append(p.current, rest[:n]...), rest[n:]; len(p.current) == cap(p.current) {
			p.full <- p.current
			p.current = <-p.free
		}
	}
	if err := p.failure(); err != nil {
		return 0, err
	}
	return len(data), nil
}

// Close waits until all has been written on.
func (p *Pipe) Close() error {
	p.full <- p.current
	close(p.full)
	<-p.done
	return p.failure()
}
