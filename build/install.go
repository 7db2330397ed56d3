package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

func install(p *project, args []string) error {
	home, _ := os.UserHomeDir() // only the default needs it
	prefix, err := parsePrefix(args, home)
	if err != nil {
		return err
	}
	if err := checkWritable(filepath.Join(prefix, "bin")); err != nil {
		return fmt.Errorf("nothing can be installed in %s; choose another folder with --prefix: %w", prefix, err)
	}
	r, err := p.readRelease()
	if err != nil {
		return err
	}
	steps, place := append(embeddedSteps(), r.windowsPrograms(p).steps...), r.installOnWindows
	if runtime.GOOS != "windows" {
		if steps, err = p.windowSteps(startNeeds(), true); err != nil {
			return err
		}
		if place = r.installOnLinux; runtime.GOOS == "darwin" {
			place = r.installOnMacOS
		}
	}
	if err := p.runSteps(append(steps, noticesStep())); err != nil {
		return err
	}
	if err := place(p, prefix, home); err != nil {
		return err
	}
	p.say("Installed Sitekeep %s as %s", r.version, filepath.Join(prefix, "bin", "sitekeep"))
	if bin := filepath.Join(prefix, "bin"); !slices.Contains(filepath.SplitList(os.Getenv("PATH")), bin) {
		p.say("To use its commands by name, add %s to your PATH.", bin)
	}
	return nil
}

func parsePrefix(args []string, home string) (string, error) {
	flags := flag.NewFlagSet("install", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	prefix := flags.String("prefix", "~/.local", "")
	if err := flags.Parse(args); err != nil || flags.NArg() > 0 || *prefix == "" {
		return "", errors.New("usage: go run ./build install [--prefix DIR]")
	}
	// No shell expands the ~ in --prefix=~/x.
	if rest, found := strings.CutPrefix(*prefix+"/", "~/"); found {
		if home == "" {
			return "", errors.New("this user has no home folder; name another with --prefix")
		}
		return filepath.Join(home, rest), nil
	}
	return filepath.Abs(*prefix)
}

// checkWritable fails before the minutes of building, not after.
func checkWritable(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	probe, err := os.MkdirTemp(folder, ".sitekeep-")
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

func (r release) installOnLinux(p *project, prefix, home string) error {
	if !slices.Contains([]string{filepath.Join(home, ".local"), "/usr/local", "/usr"}, prefix) {
		p.say("The menu entry shows only if %s is in XDG_DATA_DIRS.", filepath.Join(prefix, "share"))
	}
	return r.desktopFiles(p, "", filepath.Join(prefix, "bin", "sitekeep")).writeUnder(prefix)
}

// installOnMacOS puts the bundle where Launchpad looks, and links the command to the program inside it.
func (r release) installOnMacOS(p *project, prefix, home string) error {
	applications, link := filepath.Join(home, "Applications"), filepath.Join(prefix, "bin", "sitekeep")
	if err := r.bundleFiles(p, p.path(windowProgram)).writeUnder(applications); err != nil {
		return err
	}
	if err := p.signBundle(applications); err != nil {
		return err
	}
	_ = os.Remove(link) // an earlier one; if it stays, Symlink says so
	return os.Symlink(filepath.Join(applications, bundleProgram), link)
}

func (r release) installOnWindows(p *project, prefix, _ string) error {
	set := new(fileSet)
	for _, program := range r.windowsPrograms(p).paths {
		set.put("bin/" + filepath.Base(program))(os.ReadFile(program))
	}
	p.addLicences(set, "share/doc/sitekeep/")
	if err := set.writeUnder(prefix); err != nil {
		return err
	}
	const addToMenu = `$link = (New-Object -ComObject WScript.Shell).CreateShortcut([Environment]::GetFolderPath('Programs') + '\Sitekeep.lnk');` +
		`$link.TargetPath = $env:SITEKEEP_PROGRAM; $link.Save()`
	return p.run([]string{"SITEKEEP_PROGRAM=" + filepath.Join(prefix, "bin", "sitekeep.exe")}, "powershell", "-NoProfile", "-Command", addToMenu)
}
