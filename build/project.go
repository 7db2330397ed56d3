package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// A project is the checkout that tasks work in.
type project struct {
	root string
	yes  bool      // sudo may be used without asking
	log  io.Writer // never standard output, which belongs to the program that start runs
}

func findProject(yes bool) (*project, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	path := strings.TrimSpace(string(module))
	if err != nil || filepath.Base(path) != "go.mod" {
		return nil, errors.New("run this inside Sitekeep's source folder, with go on the PATH")
	}
	return &project{root: filepath.Dir(path), yes: yes, log: os.Stderr}, nil
}

// path makes a slash-separated path below the root absolute.
func (p *project) path(relative string) string {
	return filepath.Join(p.root, filepath.FromSlash(relative))
}

// program is path for an executable of this system.
func (p *project) program(relative string) string {
	if runtime.GOOS == "windows" {
		relative += ".exe"
	}
	return p.path(relative)
}

// command prepares a program to run at the root, with env added to the environment.
func (p *project) command(env []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = p.root
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = p.log, p.log
	return cmd
}

func (p *project) run(env []string, name string, args ...string) error {
	return run(p.command(env, name, args...))
}

func run(cmd *exec.Cmd) error {
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(cmd.Args, " "), err)
	}
	return nil
}

// output runs cmd and returns its standard output.
func output(cmd *exec.Cmd) ([]byte, error) {
	var out bytes.Buffer
	cmd.Stdout = &out
	err := run(cmd)
	return out.Bytes(), err
}

func (p *project) say(format string, args ...any) {
	fmt.Fprintf(p.log, format+"\n", args...)
}
