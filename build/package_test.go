package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"debug/pe"
	encoding "encoding/binary"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// compileAsVetDoes lets a build for Windows reuse the packages that the test task compiles to vet them.
func compileAsVetDoes(t *testing.T) { t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" '"+quickCompile+"'") }

func TestTheCheckFindsLeaklessUnlessItIsSwapped(t *testing.T) {
	compileAsVetDoes(t)
	p, probe := must(findProject(false))(t), filepath.Join(t.TempDir(), "probe.exe")
	for modfile, want := range map[string]error{p.path("go.mod"): errHoldsLeakless, must(p.writeModfile())(t): nil} {
		env := []string{"GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0"}
		must(output(p.command(env, "go", "build", "-modfile", modfile, "-tags", "probe", "-o", probe, "./build/probe")))(t)
		if err := p.checkNoLeakless(probe); !errors.Is(err, want) {
			t.Errorf("with %s: got %v, want %v", modfile, err, want)
		}
	}
}

func TestWindowsProgramsHaveTheirResourcesAndNoLeakless(t *testing.T) {
	compileAsVetDoes(t)
	p := must(findProject(false))(t)
	r := must(p.readRelease())(t)
	subsystems := []uint16{pe.IMAGE_SUBSYSTEM_WINDOWS_GUI, pe.IMAGE_SUBSYSTEM_WINDOWS_CUI}
	for i, program := range windowsTargets(t.TempDir(), false) {
		if err := errors.Join(program.build(p), r.addResources(program.path), p.checkNoLeakless(program.path)); err != nil {
			t.Fatal(err)
		}
		content := bytes.NewReader(must(os.ReadFile(program.path))(t))
		if header, _ := must(pe.NewFile(content))(t).OptionalHeader.(*pe.OptionalHeader64); header.Subsystem != subsystems[i] {
			t.Errorf("%s has subsystem %d", program.path, header.Subsystem)
		}
		resources := must(winres.LoadFromEXE(content))(t)
		must(resources.GetIcon(winres.ID(3)))(t)
		about := must(version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), 0x409)))(t)
		if got := about.Table().GetMainTranslation()[version.ProductVersion]; got != r.version {
			t.Errorf("%s has version %q", program.path, got)
		}
		if manifest := resources.Get(winres.RT_MANIFEST, winres.ID(1), winres.LCIDDefault); !bytes.Contains(manifest, []byte("asInvoker")) {
			t.Errorf("%s has the manifest %s", program.path, manifest)
		}
	}
}

func TestEverythingShippedHasALicenceThatAllowsIt(t *testing.T) {
	text := string(must(must(findProject(false))(t).notices())(t))
	for _, part := range []string{"The standard library", "The data in search/", "github.com/wailsapp/go-webview2 v", "svelte 5.", "@fontsource-variable/inter "} {
		if !strings.Contains(text, "\n"+part) {
			t.Errorf("the notices lack %s", part)
		}
	}
}

func TestCopyleftAndUnknownLicencesAreRefused(t *testing.T) {
	file := func(text string) []string {
		path := filepath.Join(t.TempDir(), "COPYING")
		write(t, path, text)
		return []string{path}
	}
	for _, each := range []struct {
		component
		refusal string
	}{
		{component{declared: "AGPL-3.0-only"}, "is under AGPL"},
		{component{declared: "MIT", files: file("See https://www.gnu.org/licenses/gpl-3.0-standalone.html")}, "is under GPL"},
		{component{files: file("All rights reserved.")}, "no licence"},
		{component{}, "no licence"},
	} {
		if _, err := each.notice(); err == nil || !strings.Contains(err.Error(), each.refusal) {
			t.Errorf("%+v: got %v", each.component, err)
		}
	}
}

func TestTheMacBundle(t *testing.T) {
	r := must(must(findProject(false))(t).readRelease())(t)
	p := &project{root: t.TempDir()}
	for _, name := range []string{"LICENSE", noticesFile, "program"} {
		write(t, p.path(name), name)
	}
	set := r.bundleFiles(p, p.path("program"))
	var list struct {
		Keys    []string `xml:"dict>dict>key"`
		Strings []string `xml:"dict>string"`
	}
	if err := errors.Join(set.err, xml.Unmarshal(set.files["Sitekeep.app/Contents/Info.plist"], &list)); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(list.Keys, "NSAllowsLocalNetworking") || !slices.Contains(list.Strings, r.version) || modeOf(bundleProgram) != 0o755 {
		t.Errorf("Info.plist: %+v", list)
	}
	icon := set.files["Sitekeep.app/Contents/Resources/sitekeep.icns"]
	if int(encoding.BigEndian.Uint32(icon[4:])) != len(icon) {
		t.Error("the icon file gives a wrong length")
	}
	for rest := icon[8:]; len(rest) > 0; rest = rest[encoding.BigEndian.Uint32(rest[4:]):] {
		must(png.DecodeConfig(bytes.NewReader(rest[8:])))(t)
	}
}

func TestATarballKeepsModesAndAFailureWritesNothing(t *testing.T) {
	set, path := new(fileSet), filepath.Join(t.TempDir(), "a.tar.gz")
	set.put("a/sitekeep")([]byte("program"), nil)
	set.put("a/share/completions/sitekeep")([]byte("text"), nil)
	if err := set.writeTarball(path); err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path))(t))))(t))
	for _, want := range []struct {
		content string
		mode    int64
	}{{"text", 0o644}, {"program", 0o755}} {
		if header := must(archive.Next())(t); header.Mode != want.mode || string(must(io.ReadAll(archive))(t)) != want.content {
			t.Errorf("%s has mode %o, or the wrong content", header.Name, header.Mode)
		}
	}

	set.put("a/missing")(nil, os.ErrNotExist)
	if folder := t.TempDir(); set.writeUnder(folder) == nil || exists(filepath.Join(folder, "a")) {
		t.Error("an incomplete set was written")
	}
}

func TestAMenuEntryQuotesItsProgram(t *testing.T) {
	for path, want := range map[string]string{
		"/usr/bin/sitekeep": `/usr/bin/sitekeep`,
		"/my apps/sitekeep": `"/my apps/sitekeep"`,
		`/100%/$a"b\c`:      `"/100%%/\\$a\\"b\\\\c"`,
	} {
		if got := desktopExec(path); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestParsePrefix(t *testing.T) {
	home := t.TempDir()
	for args, want := range map[string]string{
		"": filepath.Join(home, ".local"), "--prefix=~/apps": filepath.Join(home, "apps"), "--prefix ~": home,
		"--prefix here": must(filepath.Abs("here"))(t), "--prefix": "", "--prefix=": "", "stray": "",
	} {
		if got, err := parsePrefix(strings.Fields(args), home); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", args, got, err)
		}
	}
}
