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
			return slices.Contains([]string{"postgres", "python", "wordpress", "mediawiki", "mkdocs", "scale", "rendered", "exports", "vast", "start", "sharing"}, arg)
		})
	}
	needs := []need{browserNeed()}
	for _, peer := range []string{"wget", "wget2", "httrack"} {
		if wanted("postgres") || wanted("python") || wanted("scale") {
			needs = append(needs, need{what: peer, present: onPath(peer), packages: onLinux(peer), optional: true})
		}
	}
	const php = "php-cli php-mbstring php-xml "
	for _, site := range []struct{ benchmark, packages string }{
		{"postgres", "postgresql-doc-15"},
		{"python", "python3.11-doc"},
		{"wordpress", php + "php-mysql mariadb-server-core wordpress wordpress-theme-twentytwentyone"},
		{"mediawiki", php + "php-intl php-sqlite3 mediawiki"},
		{"mkdocs", "mkdocs mkdocs-material"},
	} {
		if wanted(site.benchmark) {
			needs = append(needs, need{
				what: "Debian 12's " + site.packages, present: succeeds("dpkg", append([]string{"--status"}, strings.Fields(site.packages)...)...),
				packages: map[string]string{debian: site.packages},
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
