package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundleScripts turns each PKG/script/main.ts under root into PKG/script/dist/main.js, which PKG embeds.
func bundleScripts(root string) error {
	entries, err := scriptEntries(root)
	for _, entry := range entries {
		err = errors.Join(err, bundleScript(entry))
	}
	return err
}

func scriptEntries(root string) ([]string, error) {
	var entries []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return filepath.SkipDir
		case entry.Name() == "main.ts" && filepath.Base(filepath.Dir(path)) == "script":
			entries = append(entries, path)
		}
		return nil
	})
	return entries, err
}

func bundleScript(entry string) error {
	folder, err := filepath.Abs(filepath.Dir(entry))
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir:    folder,
		EntryPoints:      []string{"./main.ts"},
		Bundle:           true,
		Format:           api.FormatIIFE,
		Target:           api.ES2020, // exported folders are opened in old browsers too
		MinifyWhitespace: true,
		MinifySyntax:     true,
		Loader:           map[string]api.Loader{".css": api.LoaderText},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return fmt.Errorf("%s:\n%s", entry, strings.Join(messages, ""))
	}
	return writeIfChanged(filepath.Join(folder, "dist", "main.js"), result.OutputFiles[0].Contents)
}

// writeIfChanged replaces a file in one move, so that a build running beside this one never reads half of it.
func writeIfChanged(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	staged := path + "." + rand.Text()
	if err := os.WriteFile(staged, content, 0o644); err != nil {
		return err
	}
	return os.Rename(staged, path)
}
