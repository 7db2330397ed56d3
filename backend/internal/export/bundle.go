package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"debug/macho"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/payload"
)

const bundleList = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleName</key><string>%s</string>
	<key>CFBundleIdentifier</key><string>app.sitekeep.site-%s</string>
	<key>CFBundleExecutable</key><string>sitekeep</string>
	<key>NSHighResolutionCapable</key><true/>
	<key>NSAppTransportSecurity</key><dict><key>NSAllowsLocalNetworking</key><true/></dict>
</dict>
</plist>
`

func isForMac(program io.ReaderAt) bool {
	_, thin := macho.NewFile(program)
	_, fat := macho.NewFatFile(program)
	return thin == nil || fat == nil
}

// A bundle is an exported app as a Mac wants it: a zipped .app, which keeps its right to run on the way and opens no terminal.
// The site lies beside the program, since anything appended to that would break its signature.
type bundle struct {
	name, series string
	program      *io.SectionReader
}

func newBundle(dest, series string, program *io.SectionReader) bundle {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(filepath.Base(dest), ".zip"), ".app"), " (app)")
	return bundle{name: bind.FileName(name), series: series, program: program}
}

func (b bundle) id() string { return fmt.Sprintf("%.10x", sha256.Sum256([]byte(b.series))) }

func (b bundle) isEarlier(file *io.SectionReader) bool {
	archive, err := zip.NewReader(file, file.Size())
	return err == nil && archive.Comment == "Sitekeep "+b.id()
}

func (b bundle) write(ctx context.Context, out io.Writer, library fs.FS, scratch string) error {
	folder, err := os.MkdirTemp(scratch, "sitekeep-bundle-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	app := filepath.Join(folder, b.name+".app")
	var name bytes.Buffer
	_ = xml.EscapeText(&name, []byte(b.name)) // a buffer takes anything
	for path, write := range map[string]func(*os.File) error{
		"Info.plist":     func(f *os.File) error { _, err := fmt.Fprintf(f, bundleList, &name, b.id()); return err },
		"MacOS/sitekeep": func(f *os.File) error { _, err := io.Copy(f, b.program); return err },
		payload.InBundle: func(f *os.File) error { return payload.WriteAlone(ctx, f, b.series, library) },
	} {
		if err := createIn(filepath.Join(app, "Contents", path), write); err != nil {
			return err
		}
	}
	if runtime.GOOS == "darwin" { // unsealed, it opens only once its quarantine mark is taken off
		_ = exec.CommandContext(ctx, "/usr/bin/codesign", "--force", "--sign", "-", app).Run()
	}
	archive := zip.NewWriter(out)
	return cmp.Or(archive.SetComment("Sitekeep "+b.id()), zipBundle(archive, os.DirFS(folder)), archive.Close())
}

func createIn(path string, write func(*os.File) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o755)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// zipBundle sets each file's mode itself, since Windows keeps none.
func zipBundle(archive *zip.Writer, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		from, err := files.Open(name)
		if err != nil {
			return err
		}
		defer from.Close()
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if info, err := entry.Info(); err == nil {
			header.Modified = info.ModTime()
		}
		if header.SetMode(0o644); strings.Contains(name, "/Contents/MacOS/") {
			header.SetMode(0o755)
		}
		to, err := archive.CreateHeader(header)
		if err == nil {
			_, err = io.Copy(to, from)
		}
		return err
	})
}
