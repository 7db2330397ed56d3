package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := writeIfChanged(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func TestYesIsTakenFromTheArguments(t *testing.T) {
	name, args, yes := parseArguments([]string{"start", "--yes", "search", "--", "--yes"})
	if name != "start" || !yes || !slices.Equal(args, []string{"search", "--", "--yes"}) {
		t.Errorf("got %q, %q, %v", name, args, yes)
	}
}

func TestSystemOf(t *testing.T) {
	for release, want := range map[string]string{
		"NAME=Debian\nID=debian\n":                  debian,
		"ID_LIKE=debian\nID=ubuntu\n":               ubuntu,
		"ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n": ubuntu,
		"ID=alpine\nVERSION_ID=arch\n":              "linux",
	} {
		if got := systemOf(release); got != want {
			t.Errorf("%q: got %s, want %s", release, got, want)
		}
	}
}

func TestEveryNeedHasADebianPackageAndAdviceElsewhere(t *testing.T) {
	for _, n := range append(testNeeds(), startNeeds()...) {
		if thisSystem() == debian && n.packages[debian] == "" {
			t.Errorf("%s has no Debian package", n.what)
		}
	}
	if got := advice([]need{browserNeed()}, fedora); !strings.HasSuffix(got, "sudo dnf install chromium") {
		t.Errorf("on Fedora: %s", got)
	}
	if got := advice([]need{browserNeed()}, "windows"); !strings.HasSuffix(got, "Chromium or Brave") {
		t.Errorf("on Windows: %s", got)
	}
}

func TestOnlyYesAllowsSudo(t *testing.T) {
	for answer, want := range map[string]bool{"y\n": true, " YES\n": true, "\n": false, "": false, "no\n": false} {
		if got := confirm("?", strings.NewReader(answer), io.Discard); got != want {
			t.Errorf("%q: got %v", answer, got)
		}
	}
}

func TestAFailedStepStopsOnlyWhatComesAfterIt(t *testing.T) {
	var ran sync.Map
	note := func(name string, err error, after ...string) step {
		return step{name: name, after: after, run: func(p *project) error {
			ran.Store(name, true)
			p.say("output of %s", name)
			return err
		}}
	}
	var log bytes.Buffer
	err := (&project{log: &log}).runSteps([]step{
		note("bad", errors.New("broke")), note("good", nil), note("held", nil, "bad"), note("free", nil, "good"),
	})
	_, held := ran.Load("held")
	_, free := ran.Load("free")
	if err == nil || held || !free {
		t.Errorf("error %v, held ran %v, free ran %v", err, held, free)
	}
	if !strings.Contains(log.String(), "output of bad") || strings.Contains(log.String(), "output of good") {
		t.Errorf("log:\n%s", log.String())
	}
}

func TestWorkIsRedoneOnlyWhenItsSourcesChange(t *testing.T) {
	p := &project{root: t.TempDir()}
	builds := 0
	for _, content := range []string{"one", "one", "two"} {
		write(t, p.path("src/a"), content)
		if err := p.unlessFresh("out/stamp", []string{"src"}, func() error { builds++; return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if builds != 2 {
		t.Errorf("built %d times, want 2", builds)
	}
}

func TestScriptsAreBundledWithTheirImports(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, "pkg/script/main.ts"), `import { word } from "./word"; document.title = word;`)
	write(t, filepath.Join(root, "pkg/script/word.ts"), `export const word: string = "kept";`)
	write(t, filepath.Join(root, "node_modules/x/script/main.ts"), `not ( TypeScript`)
	if err := bundleScripts(root); err != nil {
		t.Fatal(err)
	}
	if bundle, _ := os.ReadFile(filepath.Join(root, "pkg/script/dist/main.js")); !bytes.Contains(bundle, []byte(`"kept"`)) {
		t.Errorf("bundle: %s", bundle)
	}
}

func TestProgramsAreBuiltWithoutTheLeaklessHelper(t *testing.T) {
	p, err := findProject(false)
	if err != nil {
		t.Fatal(err)
	}
	modfile, err := p.writeModfile()
	if err != nil {
		t.Fatal(err)
	}
	files, err := output(p.command([]string{"GOOS=windows"}, "go", "list", "-modfile", modfile, "-f", "{{.GoFiles}}", "github.com/ysmood/leakless"))
	if err != nil || strings.TrimSpace(string(files)) != "[leakless.go]" {
		t.Errorf("leakless has the files %s (%v)", files, err)
	}
}

func TestTheLockFileNamesNoRegistry(t *testing.T) {
	lock, err := os.ReadFile("../frontend/package-lock.json")
	if err != nil || bytes.Contains(lock, []byte(`"resolved":`)) {
		t.Errorf("package-lock.json holds download addresses, or can't be read (%v)", err)
	}
}
