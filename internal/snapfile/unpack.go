package snapfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"filippo.io/age"
	"filippo.io/age/armor"
	"github.com/klauspost/compress/zstd"

	"etcdops/internal/units"
)

// DefaultLimit is the most that an archive may unpack to, unless an option says otherwise.
const DefaultLimit = 64 << 30

const (
	bufferSize = 1 << 20
	// maxWindow is the stock zstd command's own limit.
	maxWindow = 128 << 20
)

// Source is a stored snapshot.
type Source interface {
	io.ReaderAt
	Size() int64
}

// Unpacker reads a snapshot in any wrapping, which it tells by content: plain, zip, gzip, zstd, and age around the last three.
type Unpacker struct {
	Identities []age.Identity
	Limit      int64
}

// Verify reads a snapshot through, and returns its checksum.
func (u Unpacker) Verify(ctx context.Context, source Source) (string, error) {
	checksum := NewChecksum()
	if err := u.Unpack(ctx, checksum, source); err != nil {
		return "", err
	}
	return checksum.Verify()
}

// Unpack writes the plain snapshot to out. Only a fault in the content gives ErrDamaged:
// one in reading the source or in writing does not.
func (u Unpacker) Unpack(ctx context.Context, out io.Writer, source Source) error {
	watched := &watchedSource{Source: source, ctx: ctx}
	plain, done, err := u.open(watched)
	defer done()
	if err == nil {
		err = u.copy(ctx, out, plain)
	}
	if fault := watched.fault.Load(); err != nil && fault != nil {
		return *fault
	}
	return err
}

func (u Unpacker) copy(ctx context.Context, out io.Writer, plain io.Reader) error {
	buffer := make([]byte, bufferSize)
	for total := int64(0); ctx.Err() == nil; {
		n, readErr := plain.Read(buffer)
		if total += int64(n); total > u.Limit {
			return fmt.Errorf("it unpacks to more than the limit of %s", units.Size(u.Limit))
		}
		if _, err := out.Write(buffer[:n]); err != nil {
			return err
		}
		switch {
		case readErr == io.EOF:
			return nil
		case errors.Is(readErr, zstd.ErrWindowSizeExceeded), errors.Is(readErr, zstd.ErrDecoderSizeExceeded), errors.Is(readErr, zstd.ErrUnknownDictionary):
			return fmt.Errorf("it needs a zstd dictionary or a window over %s, so unpack it first: %w", units.Size(maxWindow), readErr)
		case readErr != nil:
			return damaged("it is cut short or altered (%w)", readErr)
		}
	}
	return ctx.Err()
}

func startsWith(in *bufio.Reader, magic string) bool {
	head, _ := in.Peek(len(magic))
	return string(head) == magic
}

// foreignMagic is how archives that we cannot open start. They are not damaged, so they must not be deleted as such.
var foreignMagic = map[string]string{
	"\xfd7zXZ": "xz", "BZh": "bzip2", "\x04\x22\x4d\x18": "lz4", "7z\xbc\xaf": "7z", "Salted__": "openssl",
	"-----BEGIN PGP": "OpenPGP", "\x85\x01": "OpenPGP", "\x85\x02": "OpenPGP", "\x84\x5e": "OpenPGP", "\x8c\x0d": "OpenPGP",
	zipMagic: "zip inside another wrapping",
}

const zipMagic = "PK\x03\x04"

func (u Unpacker) open(source Source) (plain io.Reader, done func(), err error) {
	done = func() {}
	in := bufio.NewReaderSize(io.NewSectionReader(source, 0, source.Size()), bufferSize)
	next := io.Reader(in)
	switch {
	case startsWith(in, zipMagic):
		next, err = openZip(source)
	case startsWith(in, "age-encryption.org/"):
		next, err = u.decrypt(in)
	case startsWith(in, armor.Header):
		next, err = u.decrypt(armor.NewReader(in))
	}
	if err != nil {
		return nil, done, err
	}
	in = bufio.NewReaderSize(sticky(next), bufferSize)
	switch next = in; {
	case startsWith(in, "\x28\xb5\x2f\xfd"), startsWith(in, "\x50\x2a\x4d\x18"):
		decoder, err := zstd.NewReader(in, zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderLowmem(false))
		if err != nil {
			return nil, done, err
		}
		next, done = decoder, decoder.Close
	case startsWith(in, "\x1f\x8b"):
		if next, err = gzip.NewReader(in); err != nil {
			return nil, done, damaged("it is cut short or altered (%w)", err)
		}
	}
	in = bufio.NewReader(sticky(next))
	return in, done, refuseForeign(in)
}

func refuseForeign(in *bufio.Reader) error {
	for magic, format := range foreignMagic {
		if startsWith(in, magic) {
			return fmt.Errorf("its format (%s) is not read here: unpack it first", format)
		}
	}
	if head, _ := in.Peek(262); bytes.HasSuffix(head, []byte("ustar")) {
		return errors.New("its format (tar) is not read here: unpack it first")
	}
	return nil
}

func (u Unpacker) decrypt(in io.Reader) (io.Reader, error) {
	if len(u.Identities) == 0 {
		return nil, errors.New("it is encrypted: give age_identity_file")
	}
	plain, err := age.Decrypt(in, u.Identities...)
	if errors.As(err, new(*age.NoIdentityMatchError)) {
		return nil, errors.New("it is encrypted to none of the keys in age_identity_file")
	} else if err != nil {
		return nil, damaged("its age header is cut short or altered")
	}
	return plain, nil
}

// openZip reads the archive's one file. Its name is never used, so no path in it can matter.
func openZip(source Source) (io.Reader, error) {
	archive, err := zip.NewReader(source, source.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged("it is cut short or altered (%w)", err)
	}
	files := slices.DeleteFunc(archive.File, func(file *zip.File) bool { return file.FileInfo().IsDir() })
	if len(files) != 1 {
		return nil, fmt.Errorf("the zip holds %d files, not one: unpack it first", len(files))
	}
	const encrypted = 0x1
	plain, err := files[0].Open()
	if errors.Is(err, zip.ErrAlgorithm) || files[0].Flags&encrypted != 0 {
		return nil, errors.New("the zip has a password or an unusual compression: unpack it first")
	} else if err != nil {
		return nil, damaged("it is cut short or altered (%w)", err)
	}
	return plain, nil
}
