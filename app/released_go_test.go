package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A typeLister follows aliases into internal packages. apidiff doesn't, and most of the public types are such aliases.
type typeLister struct {
	offer
	public map[*types.TypeName]string
	seen   map[*types.TypeName]bool
}

// addPackages lists every public package from the compiler's export data, which building this test has just cached.
func (o offer) addPackages(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}",
		"../backend/...", "../crawler/...", "../search/...", "../frontend")
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	l := typeLister{o, map[*types.TypeName]string{}, map[*types.TypeName]bool{}}
	var exported []types.Object
	for line := range strings.Lines(string(listed)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if files[path] = file; strings.Contains(path, "/internal/") {
			continue
		}
		pkg, err := load.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
			object := pkg.Scope().Lookup(name)
			exported = append(exported, object)
			if _, isType := object.(*types.TypeName); isType {
				if named, ok := types.Unalias(object.Type()).(*types.Named); ok && (l.public[named.Obj()] == "" || named.Obj().Name() == name) {
					l.public[named.Obj()] = name
				}
			}
		}
	}
	for _, object := range exported {
		name := object.Pkg().Name() + "." + object.Name()
		switch object := object.(type) {
		case *types.TypeName:
			l.members(name, object.Type())
		case *types.Const:
			// A version is there to change.
			if o.add("const %s %s", name, l.name(object.Type())); object.Name() != "Version" {
				o.add("const %s = %s", name, object.Val().ExactString())
			}
		default:
			o.add("value %s %s", name, l.name(object.Type()))
		}
	}
}

func (l typeLister) members(name string, t types.Type) {
	if types.Comparable(t) {
		l.add("type %s is comparable", name)
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		l.add("type %s struct", name)
		l.fields(name, s)
	} else {
		l.add("type %s %s", name, l.name(t.Underlying()))
	}
	for receiver, t := range map[string]types.Type{name: t, "*" + name: types.NewPointer(t)} {
		for method := range types.NewMethodSet(t).Methods() {
			if method.Obj().Exported() {
				l.add("method %s.%s %s", receiver, method.Obj().Name(), l.name(method.Type()))
			}
		}
	}
}

func (l typeLister) fields(owner string, s *types.Struct) {
	for i := range s.NumFields() {
		field := s.Field(i)
		if !field.Exported() {
			continue
		}
		l.add("field %s.%s %s", owner, field.Name(), l.name(field.Type()))
		if key, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ","); key != "" {
			l.add("field %s.%s in JSON %s", owner, field.Name(), key)
		}
	}
}

// name leaves out what may change freely: the names of parameters, and which of our packages defines a type.
// An interface is named by all its methods, since a new one breaks those who implement it.
func (l typeLister) name(t types.Type) string {
	var parts []string
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + l.name(t.Elem())
	case *types.Slice:
		return "[]" + l.name(t.Elem())
	case *types.Map:
		return "map[" + l.name(t.Key()) + "]" + l.name(t.Elem())
	case *types.Signature:
		return "func" + l.name(t.Params()) + map[bool]string{true: "..."}[t.Variadic()] + " " + l.name(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, l.name(v.Type()))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Name()+" "+l.name(method.Type()))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, l.name(argument))
		}
		if parts != nil {
			return fmt.Sprint(l.named(t), parts)
		}
		return l.named(t)
	default:
		return t.String()
	}
}

func (l typeLister) named(t *types.Named) string {
	object := t.Obj()
	switch {
	case object.Pkg() == nil:
	case !strings.HasPrefix(object.Pkg().Path(), "sitekeep/"):
		return object.Pkg().Path() + "." + object.Name()
	case l.public[object] != "":
		return l.public[object]
	case !l.seen[object]:
		l.seen[object] = true
		l.members(object.Name(), t)
	}
	return object.Name()
}
