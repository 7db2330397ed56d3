package main

import (
	_ "embed"
	"errors"
	"os"
)

//go:embed leakless/leakless.go
var emptyLeakless []byte

// writeModfile writes a copy of go.mod in which rod's leakless module is an empty one, and returns its path.
// The real one embeds a helper program that antivirus programs flag, and Sitekeep never runs it.
// A replace in go.mod itself would break `go install`.
func (p *project) writeModfile() (string, error) {
	const folder = "build/tools/release"
	module, modErr := os.ReadFile(p.path("go.mod"))
	sums, sumErr := os.ReadFile(p.path("go.sum"))
	if err := errors.Join(modErr, sumErr); err != nil {
		return "", err
	}
	module = append(module, "\nreplace github.com/ysmood/leakless => ./"+folder+"/leakless\n"...)
	return p.path(folder + "/release.mod"), errors.Join(
		writeIfChanged(p.path(folder+"/release.mod"), module),
		writeIfChanged(p.path(folder+"/release.sum"), sums),
		writeIfChanged(p.path(folder+"/leakless/go.mod"), []byte("module github.com/ysmood/leakless\n\ngo 1.21\n")),
		writeIfChanged(p.path(folder+"/leakless/leakless.go"), emptyLeakless),
	)
}
