package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

const typesFile = "frontend/src/api/schema.d.ts"

func (p *project) npm(env []string, args ...string) *exec.Cmd {
	cmd := p.command(env, "npm", args...)
	cmd.Dir = p.path("frontend")
	return cmd
}

// npmScript is a step that runs one of the scripts in package.json.
func npmScript(name string) func(*project) error {
	return func(p *project) error { return run(p.npm(nil, "run", "--silent", name)) }
}

func installNodePackages(p *project) error {
	if !onPath("npm")() {
		return errors.New("please install Node.js 20.19 or later, with npm")
	}
	return p.unlessFresh("frontend/node_modules/.installed-from", []string{"frontend/package-lock.json"}, func() error {
		return run(p.npm(nil, "ci", "--ignore-scripts", "--loglevel=error"))
	})
}

func buildInterface(p *project) error {
	sources := []string{
		"frontend/src", "frontend/public", "frontend/index.html", "frontend/vite.config.ts", "frontend/vite.languages.ts",
		"frontend/package-lock.json", "crawler/wording",
	}
	return p.unlessFresh("frontend/dist/.built-from", sources, func() error { return npmScript("build")(p) })
}

// unlessFresh calls rebuild unless the stamp shows that it last ran on the same sources.
func (p *project) unlessFresh(stamp string, sources []string, rebuild func() error) error {
	hash := sha256.New()
	for _, source := range sources {
		err := filepath.WalkDir(p.path(source), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path == p.path(typesFile) {
				return err
			}
			content, err := os.ReadFile(path)
			fmt.Fprintf(hash, "%s %x\n", path[len(p.root):], sha256.Sum256(content))
			return err
		})
		if err != nil {
			return err
		}
	}
	digest := fmt.Appendf(nil, "%x\n", hash.Sum(nil))
	if last, err := os.ReadFile(p.path(stamp)); err == nil && bytes.Equal(last, digest) {
		return nil
	}
	if err := rebuild(); err != nil {
		return err
	}
	return writeIfChanged(p.path(stamp), digest)
}

// types is the task for an editor's sake. Building the interface needs no types; checking it does.
func types(p *project) error {
	if err := installNodePackages(p); err != nil {
		return err
	}
	return p.writeTypes(p.command([]string{"CGO_ENABLED=0"}, "go", "run", "./app", "openapi"))
}

func typesOfBuiltProgram(p *project) error {
	return p.writeTypes(p.command(nil, p.program(windowProgram), "openapi"))
}

// writeTypes turns the OpenAPI document that describe prints into TypeScript.
func (p *project) writeTypes(describe *exec.Cmd) error {
	document, err := output(describe)
	if err != nil {
		return err
	}
	generate := p.npm(nil, "exec", "--no", "--", "openapi-typescript", "--default-non-nullable=false")
	generate.Stdin = bytes.NewReader(document)
	declarations, err := output(generate)
	if err != nil {
		return err
	}
	return writeIfChanged(p.path(typesFile), declarations)
}
