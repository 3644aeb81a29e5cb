package snapfile

import (
	"io"
	"slices"

	"filippo.io/age"
	"github.com/klauspost/compress/zstd"
)

// Packer wraps a snapshot so that the stock age and zstd commands undo it.
type Packer struct {
	Compress   bool
	Recipients []age.Recipient
}

// Pack returns a writer that packs into out. What it writes is whole only after Close.
func (p Packer) Pack(out io.Writer) (io.WriteCloser, error) {
	packed := &layers{Writer: out}
	if len(p.Recipients) > 0 {
		encrypted, err := age.Encrypt(out, p.Recipients...)
		if err != nil {
			return nil, err
		}
		packed.add(encrypted)
	}
	if p.Compress {
		compressed, err := zstd.NewWriter(packed.Writer, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2))
		if err != nil {
			return nil, err
		}
		packed.add(compressed)
	}
	return packed, nil
}

type layers struct {
	io.Writer
	closers []io.Closer
}

func (l *layers) add(layer io.WriteCloser) { l.Writer, l.closers = layer, append(l.closers, layer) }

func (l *layers) Close() error {
	for _, layer := range slices.Backward(l.closers) {
		if err := layer.Close(); err != nil {
			return err
		}
	}
	return nil
}
