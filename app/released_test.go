package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sitekeep/backend"
)

const releasedList = "testdata/released.txt"

var writeReleased = flag.Bool("write-released", false, "list what this version offers, as "+releasedList)

// An offer is a set of lines, each one thing that someone's program may rely on.
type offer map[string]bool

func (o offer) add(format string, values ...any) { o[fmt.Sprintf(format, values...)] = true }

func TestWhatWasReleasedIsStillOffered(t *testing.T) {
	now := offer{}
	now.addPackages(t)
	now.addCommand(rootCommand(&env{}))
	app, err := backend.OpenAPI()
	now.addRoutes(t, app, err)
	text, err := os.ReadFile("../backend/internal/textapi/openapi.json")
	now.addRoutes(t, text, err)
	if *writeReleased {
		if err := os.WriteFile(releasedList, []byte(strings.Join(slices.Sorted(maps.Keys(now)), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	list, err := os.ReadFile(releasedList)
	if err != nil {
		t.Fatal(err)
	}
	released := offer{}
	for line := range strings.Lines(string(list)) {
		line = strings.TrimSpace(line)
		if released[line] = true; !now[line] && !strings.Contains(line, " requires ") {
			t.Errorf("no longer offered: %s", line)
		}
	}
	for line := range now {
		if taker, _, found := strings.Cut(line, " requires "); found && released[taker] && !released[line] {
			t.Errorf("a released program doesn't send this: %s", line)
		}
	}
}

func (o offer) addCommand(command *cobra.Command) {
	o.add("%s", command.CommandPath())
	command.LocalFlags().VisitAll(func(f *pflag.Flag) {
		value := ""
		if f.NoOptDefVal == "" {
			value = " VALUE"
		}
		if o.add("%s --%s%s", command.CommandPath(), f.Name, value); f.Shorthand != "" {
			o.add("%s -%s is --%s", command.CommandPath(), f.Shorthand, f.Name)
		}
	})
	for _, inner := range command.Commands() {
		o.addCommand(inner)
	}
}

type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Enum                 []any
	Required             []string
	Items                *schema
	Properties           map[string]*schema
	AdditionalProperties json.RawMessage
}

type payload struct {
	Content map[string]struct{ Schema *schema }
}

type operation struct {
	Parameters []struct {
		Name, In string
		Required bool
		Schema   *schema
	}
	RequestBody payload
	Responses   map[string]payload
}

// A routeLister names a JSON field by where it stands and not by its schema, whose name no client sees.
type routeLister struct {
	offer
	schemas map[string]*schema
	open    map[*schema]bool
	isSent  bool // by the client
}

func (o offer) addRoutes(t *testing.T, document []byte, err error) {
	var api struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct{ Schemas map[string]*schema }
	}
	if err == nil {
		err = json.Unmarshal(document, &api)
	}
	if err != nil {
		t.Fatal(err)
	}
	sent := routeLister{o, api.Components.Schemas, map[*schema]bool{}, true}
	received := routeLister{o, api.Components.Schemas, map[*schema]bool{}, false}
	for path, methods := range api.Paths {
		delete(methods, "parameters")
		for method, text := range methods {
			var op operation
			if err := json.Unmarshal(text, &op); err != nil {
				t.Fatal(err)
			}
			route := strings.ToUpper(method) + " " + path
			o.add("%s", route)
			for _, p := range op.Parameters {
				if sent.value(route+" "+p.In+" "+p.Name, p.Schema); p.Required {
					o.add("%s requires %s", route, p.Name)
				}
			}
			for _, body := range op.RequestBody.Content {
				sent.value(route+" body", body.Schema)
			}
			for status, reply := range op.Responses {
				place := route + " " + status
				if status == "default" {
					place = "any error"
				}
				for _, body := range reply.Content {
					received.value(place, body.Schema)
				}
			}
		}
	}
}

func (l routeLister) value(place string, s *schema) {
	if s != nil && s.Ref != "" {
		s = l.schemas[s.Ref[strings.LastIndexByte(s.Ref, '/')+1:]]
	}
	if s == nil || l.open[s] {
		return
	}
	l.open[s] = true
	defer delete(l.open, s)
	if s.Properties == nil {
		l.add("%s: %v", place, s.Type)
	}
	if l.isSent {
		l.add("%s", place)
		for _, choice := range s.Enum {
			l.add("%s = %q", place, choice)
		}
		for _, name := range s.Required {
			l.add("%s requires %s", place, name)
		}
	}
	for name, field := range s.Properties {
		l.value(place+"."+name, field)
	}
	l.value(place+"[]", s.Items)
	if each := new(schema); json.Unmarshal(s.AdditionalProperties, each) == nil {
		l.value(place+".*", each)
	}
}
