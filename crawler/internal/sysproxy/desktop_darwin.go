package sysproxy

import (
	"context"
	"os/exec"
	"time"
)

func desktop() settings {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, "/usr/sbin/scutil", "--proxy").Output()
	if err != nil {
		return settings{}
	}
	return parseMac(string(output))
}
