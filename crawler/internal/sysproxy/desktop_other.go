//go:build !windows && !darwin

package sysproxy

import (
	"context"
	"os"
	"os/exec"
	"time"
)

// desktop asks GNOME and its kin. Other desktops pass their proxy on in the environment.
func desktop() settings {
	if os.Getenv("XDG_CURRENT_DESKTOP") == "" {
		return settings{}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	output, _ := exec.CommandContext(ctx, "gsettings", "list-recursively", "org.gnome.system.proxy").Output()
	return parseGnome(string(output))
}
