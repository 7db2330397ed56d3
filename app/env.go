package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"sitekeep/backend"
	"sitekeep/frontend"
)

// An env is what every command runs in. Results go to out; progress and messages go to log.
type env struct {
	in       io.Reader
	out, log io.Writer

	site    *backend.Standalone // nil unless this program is an exported app
	library string
	proxy   string
	json    bool
	quiet   bool
	started bool // the arguments were understood
}

func (e *env) config() backend.Config {
	return backend.Config{Library: e.library, Proxy: e.proxy, Version: version, Interface: frontend.Files(), Standalone: e.site != nil}
}

func (e *env) withLibrary(work func(*backend.Client) error) error {
	client := backend.NewClient(e.config())
	return errors.Join(work(client), client.Close())
}

// print gives a result as JSON, or else calls plain.
func (e *env) print(result any, plain func()) error {
	if !e.json {
		plain()
		return nil
	}
	encoder := json.NewEncoder(e.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// say prints a line of a plain result.
func (e *env) say(format string, args ...any) { printLine(e.out, format, args...) }

// tell prints a message.
func (e *env) tell(format string, args ...any) { printLine(e.log, format, args...) }

func printLine(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintln(w, harmless(fmt.Sprintf(format, args...))) // there is nowhere left to complain
}

// harmless keeps a site's text from steering the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, text)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
