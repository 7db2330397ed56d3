package main

import (
	"errors"
	"runtime"
	"slices"
	"strings"
)

const benchProgram = "build/tools/bench"

// benchNeeds asks for a manual and the peers only if a benchmark that uses them will run.
func benchNeeds(args []string) []need {
	wanted := func(name string) bool {
		return slices.Contains(args, name) || !slices.ContainsFunc(args, func(arg string) bool {
			return slices.Contains([]string{"postgres", "python", "scale", "rendered", "exports", "start"}, arg)
		})
	}
	needs := []need{browserNeed()}
	for _, peer := range []string{"wget", "wget2", "httrack"} {
		if wanted("postgres") || wanted("python") || wanted("scale") {
			needs = append(needs, need{what: peer, present: onPath(peer), packages: onLinux(peer), optional: true})
		}
	}
	for _, manual := range []struct{ benchmark, name, page string }{
		{"postgres", "postgresql-doc-15", "/usr/share/doc/postgresql-doc-15/html/index.html"},
		{"python", "python3.11-doc", "/usr/share/doc/python3.11/html/index.html"},
	} {
		if wanted(manual.benchmark) {
			needs = append(needs, need{
				what: "Debian 12's " + manual.name, present: func() bool { return exists(manual.page) }, packages: map[string]string{debian: manual.name},
			})
		}
	}
	return needs
}

// bench builds the static program, unless --program names another, and hands over to build/bench.
func bench(p *project, args []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("the benchmarks run on Linux only")
	}
	hasFlag := func(names ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool {
			name, _, _ := strings.Cut(arg, "=")
			return strings.HasPrefix(name, "-") && slices.Contains(names, strings.TrimLeft(name, "-"))
		})
	}
	steps := []step{{name: "benchmarks", run: func(p *project) error { return p.run(nil, "go", "build", "-o", benchProgram, "./build/bench") }}}
	if !hasFlag("h", "help") {
		install, err := p.planInstall(benchNeeds(args))
		if err != nil {
			return err
		}
		steps = append(steps, step{name: stepSystem, run: install})
	}
	if !hasFlag("h", "help", "program") {
		steps = append(append(steps, embeddedSteps()...), p.localConsole().step("sitekeep-cli"))
		args = append([]string{"--program", p.program(consoleProgram)}, args...)
	}
	if err := p.runSteps(steps); err != nil {
		return err
	}
	return runAttached(p.path(benchProgram), args)
}
