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
	sources := []string{"frontend/src", "frontend/public", "frontend/index.html", "frontend/vite.config.ts", "frontend/package-lock.json"}
	return p.unlessFresh("frontend/dist/.built-from", sources, func() error { return npmScript("build")(p) })
}

// unlessFresh calls rebuild unless the stamp shows that it last ran on the same sources.
func (p *project) unlessFresh(stamp string, sources []string, rebuild func() error) error {
	hash := sha256.New()
	for _, source := range sources {
		err := filepath.WalkDir(p.path(source), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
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

func writeTypes(p *project) error {
	if err := installNodePackages(p); err != nil {
		return err
	}
	types, err := p.generateTypes(p.command([]string{"CGO_ENABLED=0"}, "go", "run", "./app", "openapi"))
	if err != nil {
		return err
	}
	return writeIfChanged(p.path(typesFile), types)
}

func checkTypes(p *project) error {
	want, err := p.generateTypes(p.command(nil, p.program(windowProgram), "openapi"))
	if err != nil {
		return err
	}
	if have, err := os.ReadFile(p.path(typesFile)); err != nil || !bytes.Equal(have, want) {
		return errors.New(typesFile + " is behind the backend: run `go run ./build types`")
	}
	return nil
}

// generateTypes turns the OpenAPI document that describe prints into TypeScript.
func (p *project) generateTypes(describe *exec.Cmd) ([]byte, error) {
	document, err := output(describe)
	if err != nil {
		return nil, err
	}
	generate := p.npm(nil, "exec", "--no", "--", "openapi-typescript", "--default-non-nullable=false")
	generate.Stdin = bytes.NewReader(document)
	return output(generate)
}
