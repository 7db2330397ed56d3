package main

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"time"
)

// A step is a piece of a task. It starts as soon as the steps it comes after have passed.
type step struct {
	name  string
	after []string
	run   func(*project) error
}

// runSteps runs steps side by side. A step's output is held back until it ends, and shown only if it failed.
// A failure stops the steps that come after it and no others, so that one run reports all it can.
func (p *project) runSteps(steps []step) error {
	type outcome struct {
		ended  chan struct{}
		passed bool
	}
	outcomes := map[string]*outcome{}
	for _, s := range steps {
		for _, name := range s.after {
			if outcomes[name] == nil {
				return fmt.Errorf("step %q comes after %q, which is not listed before it", s.name, name)
			}
		}
		outcomes[s.name] = &outcome{ended: make(chan struct{})}
	}
	var (
		running   sync.WaitGroup
		reporting sync.Mutex
		failed    []string
	)
	for _, s := range steps {
		running.Go(func() {
			defer close(outcomes[s.name].ended)
			for _, name := range s.after {
				if <-outcomes[name].ended; !outcomes[name].passed {
					return
				}
			}
			var log bytes.Buffer
			began := time.Now()
			err := s.run(&project{root: p.root, yes: p.yes, log: &log})
			took := time.Since(began).Round(time.Second)

			reporting.Lock()
			defer reporting.Unlock()
			if err != nil {
				failed = append(failed, s.name)
				p.say("FAIL  %s (%s)\n%s%v", s.name, took, log.String(), err)
				return
			}
			outcomes[s.name].passed = true
			p.say("ok    %s (%s)", s.name, took)
		})
	}
	running.Wait()
	if len(failed) > 0 {
		return fmt.Errorf("failed: %s", strings.Join(failed, ", "))
	}
	return nil
}
