package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

func nsisNeed() need {
	return need{what: "NSIS", present: onPath("makensis"), packages: map[string]string{debian: "nsis", ubuntu: "nsis", fedora: "mingw32-nsis"}}
}

// windowsTargets are two programs, since one that opens no console on a double click cannot print in one either.
func windowsTargets(folder string, release bool) []target {
	return []target{
		{path: filepath.Join(folder, "sitekeep.exe"), goos: "windows", goarch: "amd64", window: true, noConsole: true, release: release},
		{path: filepath.Join(folder, "sitekeep-cli.exe"), goos: "windows", goarch: "amd64", release: release},
	}
}

const stepWindowsPrograms = "programs for Windows"

// windowsPrograms builds one after the other, since the second needs no package that the first has not compiled.
func (r release) windowsPrograms(p *project) deliverable {
	targets := windowsTargets(p.path("build/bin"), true)
	build := func(p *project) error {
		for _, t := range targets {
			// Go would take an earlier one, with its resources, for up to date.
			if err := os.RemoveAll(t.path); err != nil {
				return err
			}
			if err := t.build(p); err != nil {
				return err
			}
			if err := errors.Join(p.checkNoLeakless(t.path), r.addResources(t.path)); err != nil {
				return err
			}
		}
		return nil
	}
	return deliverable{[]string{targets[0].path, targets[1].path}, []step{{name: stepWindowsPrograms, after: []string{stepScripts, stepInterface}, run: build}}}
}

func (r release) windowsIcon() (*winres.Icon, error) {
	return winres.NewIconFromResizedImage(r.icon, []int{256, 64, 48, 32, 24, 16})
}

// addResources gives a linked program its icon, manifest and version.
func (r release) addResources(path string) error {
	const wailsIcon, english = 3, 0x409 // Wails looks for the window's icon under that id
	icon, iconErr := r.windowsIcon()
	program, readErr := os.ReadFile(path)
	if err := errors.Join(iconErr, readErr); err != nil {
		return err
	}
	var resources winres.ResourceSet
	var about version.Info
	err := resources.SetIcon(winres.ID(wailsIcon), icon)
	for key, value := range map[string]string{
		version.ProductName: "Sitekeep", version.FileDescription: "Sitekeep", version.CompanyName: "The Sitekeep authors",
		version.LegalCopyright: "The Sitekeep authors, MIT licence", version.OriginalFilename: filepath.Base(path),
	} {
		err = errors.Join(err, about.Set(english, key, value))
	}
	about.SetFileVersion(r.version)
	about.SetProductVersion(r.version)
	resources.SetVersionInfo(about)
	resources.SetManifest(winres.AppManifest{
		Compatibility: winres.Win10AndAbove, ExecutionLevel: winres.AsInvoker, DPIAwareness: winres.DPIPerMonitorV2,
		LongPathAware: true, UseCommonControlsV6: true,
	})
	var patched bytes.Buffer
	if err = errors.Join(err, resources.WriteToEXE(&patched, bytes.NewReader(program), winres.ForceCheckSum())); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return writeIfChanged(path, patched.Bytes())
}

func (r release) installer(p *project) deliverable {
	path := p.path(fmt.Sprintf("build/bin/sitekeep-%s-windows-setup.exe", r.version))
	programs := r.windowsPrograms(p)
	return deliverable{append([]string{path}, programs.paths...), append(programs.steps, step{
		name: "installer for Windows", after: []string{stepSystem, stepWindowsPrograms, stepNotices},
		run: func(p *project) error { return r.writeInstaller(p, programs.paths, path) },
	})}
}

func (r release) writeInstaller(p *project, programs []string, path string) error {
	icon, err := r.windowsIcon()
	if err != nil {
		return err
	}
	var iconFile bytes.Buffer
	err = icon.SaveICO(&iconFile)
	set := new(fileSet)
	set.put("sitekeep.ico")(iconFile.Bytes(), err)
	set.put("installer.nsi")(packaging.ReadFile("packaging/installer.nsi"))
	for _, program := range programs {
		set.put(filepath.Base(program))(os.ReadFile(program))
	}
	p.addLicences(set, "")
	return set.stage(func(folder string) error {
		return p.run(nil, "makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", "-DVERSION="+r.version, "-DOUTPUT="+path, filepath.Join(folder, "installer.nsi"))
	})
}
