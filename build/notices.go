package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/licensecheck"
)

// A component is someone else's work that ships inside Sitekeep.
type component struct {
	name     string
	declared string   // the licence that its package names, if that has a field for it
	files    []string // its licences and notices
}

func writeNotices(p *project) error {
	text, err := p.notices()
	if err != nil {
		return err
	}
	return writeIfChanged(p.path(noticesFile), text)
}

// notices covers the programs of all three systems, so that every package carries the same file.
func (p *project) notices() ([]byte, error) {
	modules, goErr := p.goComponents()
	packages, npmErr := p.npmComponents()
	err := errors.Join(goErr, npmErr)
	text := []byte("Sitekeep includes the work of others, under the terms below.\n" +
		"Each part's source is published under its name and version, as a Go module or an npm package.\n")
	for _, c := range slices.Concat(modules, packages) {
		notice, noticeErr := c.notice()
		text, err = append(text, notice...), errors.Join(err, noticeErr)
	}
	return text, err
}

// notice refuses a component whose licence is unknown, or one of the GPL family, which an MIT program cannot link.
func (c component) notice() ([]byte, error) {
	var licences []string
	if c.declared != "" {
		licences = append(licences, c.declared)
	}
	var texts []byte
	for _, file := range c.files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, match := range licensecheck.Scan(text).Match {
			licences = append(licences, match.ID)
		}
		texts = fmt.Appendf(texts, "\n%s\n", bytes.TrimSpace(text))
	}
	slices.Sort(licences)
	named := strings.Join(slices.Compact(licences), ", ")
	if named == "" {
		return nil, fmt.Errorf("%s has no licence that can be recognised", c.name)
	}
	if strings.Contains(named, "GPL") {
		return nil, fmt.Errorf("%s is under %s, which Sitekeep cannot ship", c.name, named)
	}
	return fmt.Appendf(nil, "\n%s\n%s (%s)\n%[1]s\n%[4]s", strings.Repeat("=", 78), c.name, named, texts), nil
}

func isLicence(name string) bool {
	name = strings.ToUpper(name)
	if slices.Contains([]string{".GO", ".JS", ".TS", ".MAP", ".SVELTE"}, filepath.Ext(name)) {
		return false
	}
	return strings.HasSuffix(name, ".LICENSE") || slices.ContainsFunc([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE"},
		func(start string) bool { return strings.HasPrefix(name, start) })
}

func licencesIn(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // a component with none is refused
	for _, entry := range entries {
		if !entry.IsDir() && isLicence(entry.Name()) {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

// goComponents lists the linked modules, with the licences from each linked package's folder up to its module's.
// In Sitekeep's own packages those are the licences of embedded data.
func (p *project) goComponents() ([]component, error) {
	toolchain, err := output(p.command(nil, "go", "env", "GOVERSION", "GOROOT"))
	if err != nil {
		return nil, err
	}
	goVersion, goRoot, _ := strings.Cut(strings.TrimSpace(string(toolchain)), "\n")
	// Some systems package Go without its licence file.
	components := []component{{"The standard library of " + goVersion, "BSD-3-Clause", licencesIn(goRoot)}}
	files := map[string][]string{}
	for _, system := range []string{"linux", "windows", "darwin"} {
		const format = "{{if .Module}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
		listed, err := output(p.command([]string{"GOOS=" + system, "CGO_ENABLED=1"}, "go", "list", "-deps", "-tags", windowTags, "-f", format, "./app"))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(listed)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			name, root, folder := fields[0], fields[1], fields[2]
			if root == p.root {
				for _, file := range licencesIn(folder) {
					files["The data in "+filepath.ToSlash(strings.TrimSuffix(file[len(root)+1:], ".LICENSE"))] = []string{file}
				}
				continue
			}
			for ; len(folder) >= len(root); folder = filepath.Dir(folder) {
				files[name] = append(files[name], licencesIn(folder)...)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		components = append(components, component{name: name, files: slices.Compact(slices.Sorted(slices.Values(files[name])))})
	}
	return components, nil
}

// npmComponents lists what the interface depends on outside development, and Svelte, whose runtime is bundled too.
func (p *project) npmComponents() (components []component, err error) {
	content, err := os.ReadFile(p.path("frontend/package-lock.json"))
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version, License           string
			Dev, Optional, DevOptional bool
		}
	}
	if err := json.Unmarshal(content, &lock); err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(lock.Packages)) {
		entry := lock.Packages[path]
		if path == "" || (entry.Dev || entry.Optional || entry.DevOptional) && path != "node_modules/svelte" {
			continue
		}
		c := component{name: strings.TrimPrefix(path, "node_modules/") + " " + entry.Version, declared: entry.License}
		err := filepath.WalkDir(p.path("frontend/"+path), func(file string, found fs.DirEntry, err error) error {
			if err == nil && found.Name() == "node_modules" {
				return filepath.SkipDir
			}
			if err == nil && !found.IsDir() && isLicence(found.Name()) {
				c.files = append(c.files, file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		components = append(components, c)
	}
	return components, nil
}
