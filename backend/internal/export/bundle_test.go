package export

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"sitekeep/backend/internal/export/payload"
)

func TestAnAppForAMacIsAZippedBundle(t *testing.T) {
	program := "\xcf\xfa\xed\xfe" + strings.Repeat("\x00", 60)
	base := io.NewSectionReader(strings.NewReader(program), 0, int64(len(program)))
	if !isForMac(base) || isForMac(strings.NewReader("\x7fELF"+program)) {
		t.Error("a Mac's program is not told from others")
	}
	var out bytes.Buffer
	made := newBundle("Plums & Pears (app).zip", "series", base)
	must(t, made.write(t.Context(), &out, fstest.MapFS{"note": {Data: []byte("ripe")}}, t.TempDir()))
	zipped := io.NewSectionReader(bytes.NewReader(out.Bytes()), 0, int64(out.Len()))
	if !made.isEarlier(zipped) || newBundle("a.zip", "another", base).isEarlier(zipped) {
		t.Error("an earlier export is not told from another site's")
	}
	archive, err := zip.NewReader(zipped, zipped.Size())
	must(t, err)
	const contents = "Plums & Pears.app/Contents/"
	info, err := fs.Stat(archive, contents+"MacOS/sitekeep")
	must(t, err)
	if list, _ := fs.ReadFile(archive, contents+"Info.plist"); info.Mode()&0o111 == 0 || !bytes.Contains(list, []byte("Plums &amp; Pears")) {
		t.Errorf("its program is %v, and its list %s", info.Mode(), list)
	}
	folder := t.TempDir()
	must(t, os.CopyFS(folder, archive))
	carrier, err := os.ReadFile(payload.Carrier(filepath.Join(folder, contents, "MacOS", "sitekeep")))
	must(t, err)
	must(t, unpackProgram(t, string(carrier), filepath.Join(folder, "library")))
	if note, _ := os.ReadFile(filepath.Join(folder, "library", "note")); string(note) != "ripe" {
		t.Errorf("it carries %q", note)
	}
}
