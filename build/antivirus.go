package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

var errHoldsLeakless = errors.New("it holds rod's leakless helper, which antivirus programs flag")

// checkNoLeakless looks in a Windows program for the helper as the real module carries it, in base64.
// The bytes come from that module's source, so a new version of it cannot outdate the check.
func (p *project) checkNoLeakless(path string) error {
	folder, err := output(p.command(nil, "go", "list", "-f", "{{.Dir}}", "github.com/ysmood/leakless"))
	if err != nil {
		return err
	}
	source, sourceErr := os.ReadFile(filepath.Join(string(bytes.TrimSpace(folder)), "bin_amd64_windows.go"))
	program, programErr := os.ReadFile(path)
	if err := errors.Join(sourceErr, programErr); err != nil {
		return err
	}
	helper := regexp.MustCompile(`[A-Za-z0-9+/]{200}`).Find(source)
	if helper == nil {
		return errors.New("the leakless module no longer carries its helper in base64")
	}
	if bytes.Contains(program, helper) {
		return fmt.Errorf("%s: %w", path, errHoldsLeakless)
	}
	return nil
}
