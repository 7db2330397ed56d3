package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
)

// The systems whose package names are known. Linux ones go by their ID in /etc/os-release.
const (
	debian = "debian"
	ubuntu = "ubuntu"
	fedora = "fedora"
	arch   = "arch"
	macOS  = "darwin"
)

func installCommands() map[string]string {
	return map[string]string{
		debian: "sudo apt-get install", ubuntu: "sudo apt-get install", fedora: "sudo dnf install", arch: "sudo pacman -S", macOS: "brew install",
	}
}

func thisSystem() string {
	if runtime.GOOS != "linux" {
		return runtime.GOOS
	}
	release, _ := os.ReadFile("/etc/os-release") // without it the system is unknown
	return systemOf(string(release))
}

// systemOf is the nearest known relative of the distribution that an os-release file describes.
func systemOf(release string) string {
	for _, field := range []string{"ID=", "ID_LIKE="} {
		for line := range strings.Lines(release) {
			value, found := strings.CutPrefix(strings.TrimSpace(line), field)
			for id := range strings.FieldsSeq(strings.Trim(value, `"'`)) {
				if found && installCommands()[id] != "" {
					return id
				}
			}
		}
	}
	return "linux"
}

// planInstall settles, before any other work starts, how the needs will be met: it asks for leave
// to use sudo, or says what to install by hand. The function it returns does the installing.
func (p *project) planInstall(needs []need) (func(*project) error, error) {
	missing := slices.DeleteFunc(needs, func(n need) bool { return n.present() })
	system := thisSystem()
	nothing := func(*project) error { return nil }
	if len(missing) == 0 {
		return nothing, nil
	}
	if system == debian {
		packages := packagesFor(missing, system)
		if sudo, allowed := p.becomeRoot(packages); allowed {
			return func(p *project) error { return p.aptInstall(sudo, packages) }, nil
		}
	}
	if slices.ContainsFunc(missing, func(n need) bool { return !n.optional }) {
		return nil, errors.New(advice(missing, system))
	}
	p.say("%s", advice(missing, system))
	return nothing, nil
}

func packagesFor(needs []need, system string) []string {
	var packages []string
	for _, n := range needs {
		packages = append(packages, strings.Fields(n.packages[system])...)
	}
	return packages
}

func advice(missing []need, system string) string {
	text := "please install:\n"
	for _, n := range missing {
		text += "  - " + n.what + "\n"
	}
	if packages := packagesFor(missing, system); len(packages) > 0 {
		text += "Your system has packages:\n  " + installCommands()[system] + " " + strings.Join(packages, " ")
	}
	return strings.TrimSpace(text)
}

// becomeRoot returns the words that run a command as root, if that is possible and agreed.
func (p *project) becomeRoot(packages []string) (prefix []string, allowed bool) {
	if os.Geteuid() == 0 {
		return nil, true
	}
	question := "Install " + strings.Join(packages, " ") + " with sudo apt-get?"
	if !onPath("sudo")() || (!p.yes && !confirm(question, os.Stdin, p.log)) {
		return nil, false
	}
	// The password is asked for now, while nothing else writes to the terminal.
	check := p.command(nil, "sudo", "true")
	check.Stdin = os.Stdin
	return []string{"sudo"}, check.Run() == nil
}

func confirm(question string, in io.Reader, out io.Writer) bool {
	fmt.Fprint(out, question, " [y/N] ")
	answer, _ := bufio.NewReader(in).ReadString('\n') // no answer is no
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

func (p *project) aptInstall(sudo, packages []string) error {
	apt := slices.Concat(sudo, []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"})
	if err := p.run(nil, apt[0], slices.Concat(apt[1:], []string{"update"})...); err != nil {
		p.say("Going on with the package lists at hand: %v", err)
	}
	if slices.Contains(packages, "chromium") {
		packages = append(packages, "chromium-sandbox") // only recommended, yet needed where user namespaces are off
	}
	return p.run(nil, apt[0], slices.Concat(apt[1:], []string{"install", "-y", "--no-install-recommends"}, packages)...)
}
