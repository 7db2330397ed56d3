package main

const (
	linterVersion = "2.12.2"
	linterFolder  = "build/tools/linter-" + linterVersion
	linterProgram = linterFolder + "/bin/golangci-lint"
	stepLinter    = "golangci-lint"
	stepLintGo    = "lint Go"
	stepTypes     = "types of the API"
	quickCompile  = "-gcflags=all=-N -l -dwarf=false"
)

// test is laid out for a cold machine with two cores. Work that needs no system package fills the time that
// apt takes; the program, the linter and go test share one set of compiled packages; and the tests that
// drive browsers against deadlines wait until the compilers are done.
func test(p *project) error {
	steps, err := p.windowSteps(testNeeds(), false)
	if err != nil {
		return err
	}
	node := []string{stepNode}
	return p.runSteps(append(steps,
		step{name: stepLinter, run: installLinter},
		step{name: "vet for Windows", after: []string{stepScripts, stepInterface}, run: vetFor("windows", "-tags", windowTags)},
		step{name: "vet for macOS", after: []string{stepScripts, stepInterface}, run: vetFor("darwin")},
		step{name: "format of the interface and page scripts", after: node, run: npmScript("format:check")},
		step{name: "types of page scripts", after: node, run: npmScript("check:scripts")},
		step{name: "unit tests of the interface", after: node, run: npmScript("test")},
		step{name: stepTypes, after: []string{stepWindow}, run: typesOfBuiltProgram},
		step{name: "lint TypeScript", after: []string{stepTypes}, run: npmScript("lint")},
		step{name: "types of the interface", after: []string{stepTypes}, run: npmScript("check")},
		step{name: stepLintGo, after: []string{stepLinter, stepWindow}, run: lintGo},
		step{name: "Go tests", after: []string{stepLinter, stepWindow}, run: testGo},
		step{name: "journeys in a browser and the window", after: []string{stepLinter, stepWindow}, run: npmScript("test:browser")},
	))
}

// installLinter takes conda-forge's build where micromamba is at hand, since compiling it takes minutes.
func installLinter(p *project) error {
	if exists(p.program(linterProgram)) {
		return nil
	}
	if onPath("micromamba")() {
		err := p.run(nil, "micromamba", "create", "--yes", "--quiet", "--prefix", p.path(linterFolder), "--channel", "conda-forge", "golangci-lint="+linterVersion)
		if err == nil && exists(p.program(linterProgram)) {
			return nil
		}
	}
	return p.run([]string{"GOBIN=" + p.path(linterFolder+"/bin")},
		"go", "install", "-ldflags=-s -w", "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v"+linterVersion)
}

// vetFor also shows that everything compiles without cgo. Vet needs no optimised code, which saves much of its time.
func vetFor(goos string, flags ...string) func(*project) error {
	return func(p *project) error {
		args := append([]string{"vet", quickCompile}, flags...)
		return p.run([]string{"GOOS=" + goos, "CGO_ENABLED=0"}, "go", append(args, "./...")...)
	}
}

func lintGo(p *project) error {
	return p.run(nil, p.program(linterProgram), "run", "--allow-serial-runners", "--build-tags", windowTags)
}

// testGo leaves vetting to the linter.
func testGo(p *project) error { return p.run(nil, "go", "test", "-vet=off", "./...") }
