// Package pdftext reads the text of PDF files.
//
// A hostile file can make the parser loop, overflow its stack or ask for terabytes, and Go can't
// recover from those. So the parser runs in a child process: this same program, which init diverts.
package pdftext

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"
)

const (
	childVariable = "SITEKEEP_READ_PDF"
	timeLimit     = 20 * time.Second
	memoryLimit   = 256 << 20 // beyond the file itself
	textLimit     = 8 << 20
)

// A Document is what could be read of a PDF.
type Document struct {
	Title string
	Pages []string // a paragraph on each line
}

// Text is all the pages' text.
func (d Document) Text() string { return strings.TrimSpace(strings.Join(d.Pages, "\n\n")) }

// Read returns the pages that could be read within the limits of time and memory.
func Read(content []byte) Document {
	program, err := os.Executable()
	if err != nil || !bytes.Contains(content[:min(len(content), 1024)], []byte("%PDF-")) {
		return Document{}
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	child := exec.CommandContext(ctx, program)
	child.Env = append(os.Environ(), childVariable+"=1")
	child.Stdin = bytes.NewReader(content[bytes.Index(content, []byte("%PDF-")):])
	// However the child ends, what it wrote until then is good.
	output, _ := child.Output()

	var d Document
	decoder := json.NewDecoder(bytes.NewReader(output))
	if decoder.Decode(&d.Title) != nil {
		return d
	}
	for page := ""; decoder.Decode(&page) == nil; {
		d.Pages = append(d.Pages, page)
	}
	return d
}

func init() {
	if os.Getenv(childVariable) != "" {
		os.Exit(runChild())
	}
}

// runChild writes the title and then each page as a JSON string.
func runChild() int {
	out := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // the parser prints its complaints
	content, err := io.ReadAll(os.Stdin)
	if err != nil {
		return 1
	}
	debug.SetMaxStack(32 << 20)
	go exitPastLimits(uint64(3*len(content)) + memoryLimit)
	written := 0
	for text := range titleAndPages(content) {
		if written += len(text); written > textLimit || out.Encode(text) != nil {
			return 1
		}
	}
	return 0
}

// exitPastLimits also keeps the time, in case the parent has gone.
func exitPastLimits(memory uint64) {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	deadline := time.Now().Add(timeLimit)
	for now := range time.Tick(10 * time.Millisecond) {
		if metrics.Read(sample); sample[0].Value.Uint64() > memory || now.After(deadline) {
			os.Exit(1)
		}
	}
}
