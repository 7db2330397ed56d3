package payload

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// InBundle is where a Mac application holds its payload, below Contents.
const InBundle = "Resources/site"

// WriteAlone writes a payload with no program in front of it.
func WriteAlone(ctx context.Context, to *os.File, series string, library fs.FS) error {
	const caption = "A site saved by Sitekeep\n"
	return Write(ctx, to, io.NewSectionReader(strings.NewReader(caption), 0, int64(len(caption))), series, library)
}

// Carrier is the file in which a program's payload would be: the program itself, or one beside it in its bundle.
func Carrier(program string) string {
	folder := filepath.Dir(program)
	beside := filepath.Join(filepath.Dir(folder), filepath.FromSlash(InBundle))
	if _, err := os.Stat(beside); err == nil && filepath.Base(folder) == "MacOS" {
		return beside
	}
	return program
}
