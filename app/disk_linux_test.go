package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The disk is a small tmpfs in a mount namespace of the test's own, so that SQLite and the index meet its end too.
const onAFullDisk = `
mount -t tmpfs -o size=3m none "$SITEKEEP_LIBRARY" || exit
"$0" mirror "$1" --pace fast --quiet; echo "mirror $?"
cat /dev/zero >"$SITEKEEP_LIBRARY/filler"
"$0" list; echo "list $?"
"$0" verify; echo "verify $?"
"$0" export "$1" "$2"; echo "export $?"
mount -o remount,size=100m "$SITEKEEP_LIBRARY"
"$0" mirror "$1" --quiet; echo "resume $?"
`

func TestOnAFullDiskTheLibraryOpensAndLaterCarriesOn(t *testing.T) {
	site := newTreeSite(t, 300, "")
	cmd := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--mount", "sh", "-c", onAFullDisk, os.Args[0], site.URL, t.TempDir())
	cmd.Env = append(os.Environ(), actAsProgram+"=1", "SITEKEEP_LIBRARY="+t.TempDir())
	output, err := cmd.CombinedOutput()
	for _, want := range []string{"is full", "mirror 3", "list 0", "verify 0", "export 0", "Saved 300 pages", "resume 0"} {
		if !strings.Contains(string(output), want) {
			t.Fatalf("%v: no %q in:\n%s", err, want, output)
		}
	}
}
