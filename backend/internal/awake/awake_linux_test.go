package awake

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestTheSystemIsAskedForAsLongAsTheHoldLasts(t *testing.T) {
	folder := t.TempDir()
	log := filepath.Join(folder, "log")
	script := "#!/bin/sh\nexec 3>" + log + "\necho \"$1\" >&3\ncat\necho released >&3\n"
	if syscall.Mkfifo(log, 0o600) != nil || os.WriteFile(filepath.Join(folder, "systemd-inhibit"), []byte(script), 0o700) != nil {
		t.Fatal("the stand-in could not be made")
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	release := Hold()
	file, err := os.Open(log)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	said := bufio.NewReader(file)
	asked, _ := said.ReadString('\n')
	release()
	if ended, _ := said.ReadString('\n'); !strings.Contains(asked, "sleep") || ended != "released\n" {
		t.Errorf("asked %q, then %q", asked, ended)
	}
}
