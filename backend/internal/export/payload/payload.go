// Package payload puts a library behind a program, in one file that every system still runs, and takes it out again.
//
// The program is padded to a multiple of 1 MiB, and a label and a zip follow. With the label in front,
// a file that was cut short is known to be damaged, and no kind of executable has to be parsed.
package payload

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

const (
	alignment      = 1 << 20
	largestProgram = 512 << 20
)

// ErrDamaged says that a program's payload is not as it was written.
var ErrDamaged = errors.New("the payload is damaged")

type label struct {
	Magic, Series, Digest [sha256.Size]byte
	Packed, Unpacked      int64
}

// magic is computed, so that no program holds it. Its wording is part of the format.
func magic() [sha256.Size]byte { return sha256.Sum256([]byte("Sitekeep cargo 1")) }

// A Payload is the library behind a program.
type Payload struct {
	label
	at  int64
	zip *io.SectionReader
}

// Find returns nil for a program that carries nothing, and ErrDamaged with one that was cut short.
func Find(file *io.SectionReader) (*Payload, error) {
	size, want := int64(binary.Size(label{})), magic()
	read := make([]byte, size)
	for at := int64(alignment); at < min(file.Size(), largestProgram); at += alignment {
		if _, err := file.ReadAt(read, at); err != nil || [sha256.Size]byte(read) != want {
			continue
		}
		p := &Payload{at: at}
		if _, err := binary.Decode(read, binary.LittleEndian, &p.label); err != nil || p.Packed > file.Size()-at-size {
			return p, ErrDamaged
		}
		p.zip = io.NewSectionReader(file, at+size, p.Packed)
		return p, nil
	}
	return nil, nil
}

// Whole returns all of a file.
func Whole(file *os.File) *io.SectionReader {
	size, _ := file.Seek(0, io.SeekEnd) // one that can't seek is empty
	return io.NewSectionReader(file, 0, size)
}

// Program returns a program without any payload that it has.
func Program(file *os.File) *io.SectionReader {
	if p, _ := Find(Whole(file)); p != nil {
		return io.NewSectionReader(file, 0, p.at)
	}
	return Whole(file)
}

// InSeries reports whether the payload was written with this series.
func (p *Payload) InSeries(series string) bool { return p.Series == sha256.Sum256([]byte(series)) }

// Name is the same only for the same payload.
func (p *Payload) Name() string { return hex.EncodeToString(p.Digest[:10]) }

// Write writes a program and a library to an empty file.
func Write(ctx context.Context, to *os.File, program *io.SectionReader, series string, library fs.FS) error {
	if _, err := io.Copy(to, program); err != nil {
		return err
	}
	l := label{Magic: magic(), Series: sha256.Sum256([]byte(series))}
	at := (program.Size() + alignment - 1) / alignment * alignment
	start, err := to.Seek(at+int64(binary.Size(l)), io.SeekStart)
	if err != nil {
		return err
	}
	digest := sha256.New()
	out := bufio.NewWriterSize(io.MultiWriter(to, digest), 256<<10)
	archive := zip.NewWriter(out)
	err = fs.WalkDir(library, ".", func(name string, entry fs.DirEntry, err error) error {
		if err = cmp.Or(err, ctx.Err()); err != nil || entry.IsDir() {
			return err
		}
		size, err := add(archive, library, name)
		l.Unpacked += size
		return err
	})
	if err = cmp.Or(err, archive.Close(), out.Flush()); err != nil {
		return err
	}
	end, err := to.Seek(0, io.SeekCurrent)
	l.Packed, l.Digest = end-start, [sha256.Size]byte(digest.Sum(nil))
	return cmp.Or(err, binary.Write(io.NewOffsetWriter(to, at), binary.LittleEndian, l))
}

func add(archive *zip.Writer, library fs.FS, name string) (int64, error) {
	from, err := library.Open(name)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	if isContent(name) {
		header.Method = zip.Store // the library has compressed what can be
	}
	to, err := archive.CreateHeader(header)
	if err != nil {
		return 0, err
	}
	return io.Copy(to, from)
}

func isContent(name string) bool { return strings.HasPrefix(path.Clean(name), contentFolder) }
