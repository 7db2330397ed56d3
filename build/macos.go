package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const (
	bundleName    = "Sitekeep.app"
	bundleProgram = bundleName + "/Contents/MacOS/sitekeep"
	oldestMacOS   = "13.0" // the first whose own WebKit runs the interface
)

func (r release) bundleFiles(p *project, program string) *fileSet {
	set, contents := new(fileSet), bundleName+"/Contents/"
	set.put(bundleProgram)(os.ReadFile(program))
	set.put(contents + "Info.plist")(fill("Info.plist", map[string]any{"Version": r.version, "OldestMacOS": oldestMacOS}))
	set.put(contents + "Resources/sitekeep.icns")(iconICNS(r.icon))
	p.addLicences(set, contents+"Resources/")
	return set
}

// signBundle signs with no identity, which Apple silicon needs before it runs anything. Gatekeeper still warns.
func (p *project) signBundle(folder string) error {
	return p.run(nil, "codesign", "--force", "--sign", "-", filepath.Join(folder, bundleName))
}

func (r release) diskImage(p *project) deliverable {
	path := p.path(fmt.Sprintf("build/bin/sitekeep-%s-macos.dmg", r.version))
	apple := target{path: p.path("build/tools/sitekeep-arm64"), goos: "darwin", goarch: "arm64", window: true, release: true}
	intel := target{path: p.path("build/tools/sitekeep-amd64"), goos: "darwin", goarch: "amd64", window: true, release: true}
	write := func(p *project) error {
		universal := p.path("build/tools/sitekeep-universal")
		if err := p.run(nil, "lipo", "-create", "-output", universal, apple.path, intel.path); err != nil {
			return err
		}
		return r.bundleFiles(p, universal).stage(func(folder string) error {
			if err := p.signBundle(folder); err != nil {
				return err
			}
			if err := os.Symlink("/Applications", filepath.Join(folder, "Applications")); err != nil {
				return err
			}
			return p.run(nil, "hdiutil", "create", "-ov", "-volname", "Sitekeep", "-format", "UDZO", "-srcfolder", folder, path)
		})
	}
	return deliverable{[]string{path}, []step{
		apple.step("Apple silicon"), intel.step("Intel"),
		{name: "disk image", after: []string{"Apple silicon", "Intel", stepNotices}, run: write},
	}}
}
