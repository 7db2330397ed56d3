package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

func dpkgNeed() need {
	return need{what: "Debian's packaging tools", present: onPath("dpkg-shlibdeps"), packages: map[string]string{debian: "dpkg-dev", ubuntu: "dpkg-dev"}}
}

// desktopFiles lays out the window's program under a prefix such as usr/. The menu starts it as launch.
func (r release) desktopFiles(p *project, prefix, launch string) *fileSet {
	set, program := new(fileSet), p.path(windowProgram)
	set.put(prefix + "bin/sitekeep")(os.ReadFile(program))
	set.put(prefix + "share/applications/sitekeep.desktop")(fill("sitekeep.desktop", map[string]any{"Exec": desktopExec(launch)}))
	for _, side := range []int{32, 48, 64, 128, 256, 512} {
		set.put(fmt.Sprintf("%sshare/icons/hicolor/%dx%[2]d/apps/sitekeep.png", prefix, side))(iconPNG(r.icon, side))
	}
	zsh := "zsh/site-functions/_sitekeep"
	if prefix == debPrefix {
		zsh = "zsh/vendor-completions/_sitekeep"
	}
	for shell, path := range map[string]string{"bash": "bash-completion/completions/sitekeep", "zsh": zsh, "fish": "fish/vendor_completions.d/sitekeep.fish"} {
		set.put(prefix + "share/" + path)(output(p.command(nil, program, "completion", shell)))
	}
	p.addLicences(set, prefix+"share/doc/sitekeep/")
	return set
}

// desktopExec quotes a path for a menu entry, whose reader undoes backslashes twice and expands %.
func desktopExec(path string) string {
	if !strings.ContainsAny(path, " \t\n\"'\\><~|&;$*?#()`%") {
		return path
	}
	return `"` + strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", "$", `\\$`, "%", "%%", "\n", `\n`).Replace(path) + `"`
}

const debPrefix = "usr/"

func (r release) deb(p *project) deliverable {
	path := p.path(fmt.Sprintf("build/bin/sitekeep_%s_%s.deb", r.version, runtime.GOARCH))
	return deliverable{[]string{path}, []step{
		p.localWindow(true).step(stepWindow, stepSystem),
		{name: ".deb", after: []string{stepWindow, stepNotices}, run: func(p *project) error { return r.writeDeb(p, path) }},
	}}
}

func (r release) writeDeb(p *project, path string) error {
	set := r.desktopFiles(p, debPrefix, "/usr/bin/sitekeep")
	set.put(debPrefix + "share/doc/sitekeep/copyright")(os.ReadFile(p.path("LICENSE")))
	delete(set.files, debPrefix+"share/doc/sitekeep/LICENSE.txt")
	libraries, librariesErr := p.libraryPackages(p.path(windowProgram))
	architecture, architectureErr := output(p.command(nil, "dpkg", "--print-architecture"))
	if err := errors.Join(librariesErr, architectureErr); err != nil {
		return err
	}
	size := 0
	for _, content := range set.files {
		size += len(content)/1024 + 1
	}
	set.put("DEBIAN/control")(fill("control", map[string]any{
		"Version": r.version, "Architecture": string(bytes.TrimSpace(architecture)), "Libraries": libraries, "KiB": size,
	}))
	return set.stage(func(folder string) error {
		return p.run(nil, "dpkg-deb", "--root-owner-group", "-Zxz", "--build", folder, path)
	})
}

// libraryPackages names the packages, with their least versions, that hold the libraries a program is linked to.
func (p *project) libraryPackages(program string) (packages string, err error) {
	source := new(fileSet)
	source.put("debian/control")([]byte("Source: sitekeep\n"), nil) // the tool insists on a source package
	err = source.stage(func(folder string) error {
		list := p.command(nil, "dpkg-shlibdeps", "-O", program)
		list.Dir = folder
		printed, err := output(list)
		packages = strings.TrimPrefix(strings.TrimSpace(string(printed)), "shlibs:Depends=")
		return err
	})
	return packages, err
}

func (r release) tarball(p *project) deliverable {
	path := p.path(fmt.Sprintf("build/bin/sitekeep-%s-linux-%s.tar.gz", r.version, runtime.GOARCH))
	return deliverable{[]string{path}, []step{
		p.localConsole().step("sitekeep-cli"),
		{name: "tarball", after: []string{"sitekeep-cli", stepNotices}, run: func(p *project) error {
			set, folder := new(fileSet), strings.TrimSuffix(filepath.Base(path), ".tar.gz")+"/"
			set.put(folder + "sitekeep")(os.ReadFile(p.path(consoleProgram)))
			p.addLicences(set, folder)
			return set.writeTarball(path)
		}},
	}}
}
