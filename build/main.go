// Command build sets up, builds and tests Sitekeep: go run ./build TASK.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

type task struct {
	name, usage string
	run         func(p *project, args []string) error
}

func tasks() []task {
	return []task{
		{"start", "install what is missing, build, and run sitekeep with the remaining arguments", start},
		{"test", "install what is missing, then lint, type-check and run every test", plain(test)},
		{"binary", "write build/bin/sitekeep and the static build/bin/sitekeep-cli", plain(binary)},
		{"install", "install DIR/bin/sitekeep, with a menu entry: install [--prefix DIR], by default ~/.local", install},
		{"package", "write the packages and installers under build/bin", plain(packageAll)},
		{"bench", "run the benchmarks and print their tables; see bench --help", bench},
		{"scripts", "bundle the scripts that run in pages", plain(func(p *project) error { return bundleScripts(p.root) })},
		{"types", "generate the front end's API types from the backend", plain(types)},
	}
}

// plain makes a task of a function that takes no arguments.
func plain(run func(*project) error) func(*project, []string) error {
	return func(p *project, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("this task takes no argument, but was given %q", args[0])
		}
		return run(p)
	}
}

func main() {
	name, args, yes := parseArguments(os.Args[1:])
	at := slices.IndexFunc(tasks(), func(t task) bool { return t.name == name })
	if at < 0 {
		printUsage()
		os.Exit(2)
	}
	p, err := findProject(yes || os.Getenv("CI") != "")
	if err == nil {
		err = tasks()[at].run(p, args)
	}
	if exit, ok := errors.AsType[programExit](err); ok {
		os.Exit(int(exit))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

// parseArguments takes --yes from anywhere before a "--"; sitekeep itself has no such flag.
func parseArguments(all []string) (name string, args []string, yes bool) {
	for i, arg := range all {
		if arg == "--" {
			args = append(args, all[i:]...)
			break
		}
		if arg == "--yes" {
			yes = true
		} else {
			args = append(args, arg)
		}
	}
	if len(args) == 0 {
		return "", nil, yes
	}
	return args[0], args[1:], yes
}

func printUsage() {
	fmt.Fprintln(os.Stderr, "Usage: go run ./build TASK [--yes]")
	for _, t := range tasks() {
		fmt.Fprintf(os.Stderr, "  %-8s %s\n", t.name, t.usage)
	}
	fmt.Fprintln(os.Stderr, "With --yes, or with CI set, a task uses sudo without asking.")
}

// programExit is the exit code of a sitekeep that has already said what went wrong.
type programExit int

func (e programExit) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

func exitOf(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return programExit(max(exit.ExitCode(), 1))
	}
	return err
}
