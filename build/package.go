package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

const (
	stepNotices = "licence notices"
	noticesName = "THIRD-PARTY-NOTICES.txt"
	noticesFile = "build/bin/" + noticesName
)

// A release is what every package of one version shares.
type release struct {
	version string
	icon    image.Image
}

// A deliverable is a file that people download, and the steps that write it.
type deliverable struct {
	paths []string
	steps []step
}

// readRelease takes the version from app/main.go, so that a program says the same however it was built.
func (p *project) readRelease() (release, error) {
	source, err := os.ReadFile(p.path("app/main.go"))
	if err != nil {
		return release{}, err
	}
	version := regexp.MustCompile(`(?m)^(?:var|const) version = "(\d+\.\d+\.\d+)"`).FindSubmatch(source)
	if version == nil {
		return release{}, errors.New("app/main.go declares no version of the form 1.2.3")
	}
	icon, err := p.readIcon()
	return release{string(version[1]), icon}, err
}

func noticesStep() step { return step{name: stepNotices, after: []string{stepNode}, run: writeNotices} }

func (p *project) addLicences(set *fileSet, folder string) {
	set.put(folder + "LICENSE.txt")(os.ReadFile(p.path("LICENSE")))
	set.put(folder + noticesName)(os.ReadFile(p.path(noticesFile)))
}

// packageAll builds what this system can: a window for Linux or macOS needs that system's own libraries.
func packageAll(p *project) error {
	r, err := p.readRelease()
	if err != nil {
		return err
	}
	var needs []need
	var deliverables []deliverable
	switch {
	case runtime.GOOS == "darwin":
		needs, deliverables = windowNeeds(), []deliverable{r.diskImage(p)}
	case runtime.GOOS == "windows":
		needs, deliverables = []need{nsisNeed()}, []deliverable{r.installer(p)}
	case slices.Contains([]string{debian, ubuntu}, thisSystem()):
		needs, deliverables = append(windowNeeds(), nsisNeed(), dpkgNeed()), []deliverable{r.deb(p), r.tarball(p), r.installer(p)}
	default:
		p.say("The .deb is left out, since it must be linked on Debian or Ubuntu.")
		needs, deliverables = []need{nsisNeed()}, []deliverable{r.tarball(p), r.installer(p)}
	}
	install, err := p.planInstall(needs)
	if err != nil {
		return err
	}
	p.say("Packaging Sitekeep %s. The first time takes some minutes.", r.version)
	steps := append(embeddedSteps(), step{name: stepSystem, run: install}, noticesStep())
	var paths []string
	for _, d := range deliverables {
		steps, paths = append(steps, d.steps...), append(paths, d.paths...)
	}
	if err := p.runSteps(steps); err != nil {
		return err
	}
	sums, err := checksums(paths)
	if err != nil {
		return err
	}
	p.say("Wrote, in %s:\n%s", p.path("build/bin"), sums)
	return writeIfChanged(p.path("build/bin/SHA256SUMS"), sums)
}

// checksums is in the form that `sha256sum --check` reads.
func checksums(paths []string) (sums []byte, err error) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(path))
	}
	return sums, nil
}
