package main

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
)

const (
	windowProgram  = "build/bin/sitekeep"
	consoleProgram = "build/bin/sitekeep-cli"
	windowTags     = "desktop,production,webkit2_41"
)

// A target is one program to link.
type target struct {
	path         string
	goos, goarch string
	window       bool // with the Wails window; without it the program is static
	noConsole    bool // on Windows, starts without a console, and so cannot print
	release      bool // stripped of symbols and of this machine's paths
}

func (p *project) localWindow(release bool) target {
	return target{path: p.program(windowProgram), goos: runtime.GOOS, goarch: runtime.GOARCH, window: true, release: release}
}

func (p *project) localConsole() target {
	return target{path: p.program(consoleProgram), goos: runtime.GOOS, goarch: runtime.GOARCH, release: true}
}

func (t target) build(p *project) error {
	modfile, err := p.writeModfile()
	if err != nil {
		return err
	}
	env := []string{"GOOS=" + t.goos, "GOARCH=" + t.goarch, "CGO_ENABLED=0"}
	args := []string{"build", "-modfile", modfile, "-o", t.path}
	linker := "-s -w"
	if homepage := os.Getenv("SITEKEEP_HOMEPAGE"); homepage != "" { // the contact in the User-Agent, for sites that ask for one
		linker += " -X sitekeep/crawler/internal/gate.homepage=" + homepage
	}
	if t.window {
		args = append(args, "-tags", windowTags)
	}
	if t.window && t.goos != "windows" {
		env = append(env, "CGO_ENABLED=1")
	}
	if t.window && t.goos == "darwin" {
		env = append(env, "CGO_LDFLAGS=-framework UniformTypeIdentifiers", "MACOSX_DEPLOYMENT_TARGET="+oldestMacOS)
	}
	if t.noConsole {
		linker += " -H windowsgui"
	}
	if t.release {
		args = append(args, "-trimpath")
	}
	return p.run(env, "go", append(args, "-ldflags", linker, "./app")...)
}

// Names of the steps that others come after.
const (
	stepSystem    = "system packages"
	stepNode      = "npm packages"
	stepScripts   = "page scripts"
	stepInterface = "interface"
	stepWindow    = "sitekeep"
)

// windowSteps meet the needs, and build the program with the window and all that it embeds.
func (p *project) windowSteps(needs []need, release bool) ([]step, error) {
	install, err := p.planInstall(needs)
	if err != nil {
		return nil, err
	}
	p.say("Setting up and building. The first time takes some minutes.")
	return append(embeddedSteps(), step{name: stepSystem, run: install}, p.localWindow(release).step(stepWindow, stepSystem)), nil
}

// embeddedSteps make what every program embeds.
func embeddedSteps() []step {
	return []step{
		{name: stepNode, run: installNodePackages},
		{name: stepScripts, run: func(p *project) error { return bundleScripts(p.root) }},
		{name: stepInterface, after: []string{stepNode}, run: buildInterface},
	}
}

// step builds the target once what it embeds is there, and the steps named after.
func (t target) step(name string, after ...string) step {
	return step{name: name, after: append(after, stepScripts, stepInterface), run: t.build}
}

func binary(p *project) error {
	steps, err := p.windowSteps(windowNeeds(), true)
	if err != nil {
		return err
	}
	return p.runSteps(append(steps, p.localConsole().step("sitekeep-cli")))
}

func start(p *project, args []string) error {
	steps, err := p.windowSteps(startNeeds(), false)
	if err != nil {
		return err
	}
	if err := p.runSteps(steps); err != nil {
		return err
	}
	return runAttached(p.program(windowProgram), args)
}

// runAttached gives a program this one's terminal, signals and exit code.
func runAttached(program string, args []string) error {
	child := exec.Command(program, args...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if err := child.Start(); err != nil {
		return err
	}
	go func() {
		for received := range signals {
			if received != os.Interrupt { // a terminal sends Ctrl-C to the child itself
				_ = child.Process.Signal(received) // fails only if it has ended
			}
		}
	}()
	return exitOf(child.Wait())
}
