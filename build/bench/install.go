//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// An installation is a platform being set up in a folder. After its first error each step does nothing.
type installation struct {
	ctx     context.Context
	folder  string
	env     []string
	servers []*exec.Cmd
	err     error
}

func (i *installation) path(name string) string { return filepath.Join(i.folder, name) }

func (i *installation) write(name, content string) {
	if i.err == nil {
		i.err = errors.Join(os.MkdirAll(filepath.Dir(i.path(name)), 0o755), os.WriteFile(i.path(name), []byte(content), 0o644))
	}
}

func (i *installation) read(name string) string {
	content, err := os.ReadFile(i.path(name))
	if i.err == nil {
		i.err = err
	}
	return string(content)
}

func (i *installation) command(args []string) *exec.Cmd {
	cmd := command(i.ctx, i.folder, args...)
	cmd.Env = append(cmd.Env, i.env...)
	return cmd
}

func (i *installation) run(input []byte, args ...string) {
	if i.err != nil {
		return
	}
	cmd := i.command(args)
	cmd.Stdin = bytes.NewReader(input)
	if said, err := cmd.CombinedOutput(); err != nil {
		i.err = fmt.Errorf("%s: %w\n%s", cmd, err, said[max(0, len(said)-2000):])
	}
}

// start runs a server, and waits until it listens.
func (i *installation) start(network, address string, args ...string) {
	if i.err != nil {
		return
	}
	cmd := i.command(args)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that its workers end with it
	if i.err = cmd.Start(); i.err != nil {
		return
	}
	i.servers = append(i.servers, cmd)
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline) && i.ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		if connection, err := net.Dial(network, address); err == nil {
			i.err = connection.Close()
			return
		}
	}
	i.err = fmt.Errorf("%s did not listen at %s", cmd, address)
}

// servePHP answers from a folder of PHP. The port is free, since the benchmark has a network of its own.
func (i *installation) servePHP(root string) http.Handler {
	const address = "127.0.0.1:8080"
	i.env = append(i.env, "PHP_CLI_SERVER_WORKERS=4")
	i.start("tcp", address, "php", "-d", "opcache.enable_cli=1", "-d", "display_errors=0", "-S", address, "-t", root)
	return httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
}

func (i *installation) serverIDs() (ids []int) {
	for _, server := range i.servers {
		ids = append(ids, server.Process.Pid)
	}
	return ids
}

func (i *installation) stop() {
	for _, server := range i.servers {
		_ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL) // it may have ended already
		_ = server.Wait()
	}
}
