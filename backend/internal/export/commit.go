package export

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
)

// editedFiles keeps files of ours that someone has changed, when an export needs their place.
const editedFiles = bind.OwnPrefix + "edited"

// A swap is a series of renames that can be undone.
type swap struct {
	*destination
	moves  [][2]string
	edited int
}

// commit puts the staged files in place and removes those of ours that are no longer wanted.
// If a step fails, the earlier ones are undone.
func (d *destination) commit(wanted, changed map[string]bool) ([]*reason.Reason, error) {
	s := &swap{destination: d}
	if err := s.run(wanted, changed); err != nil {
		for _, move := range slices.Backward(s.moves) {
			err = errors.Join(err, d.root.MkdirAll(path.Dir(move[0]), 0o777), d.root.Rename(move[1], move[0]))
		}
		return nil, err
	}
	if s.edited > 0 {
		return []*reason.Reason{reason.ExportEditsKept.With("count", strconv.Itoa(s.edited), "path", d.pathOf(editedFiles))}, nil
	}
	return nil, nil
}

func (s *swap) run(wanted, changed map[string]bool) error {
	if len(changed) == 0 && s.hashOf(stagedManifest) == s.hashOf(manifest.Name) && s.hashOf(pendingManifest) == "" {
		return nil
	}
	if err := s.move(stagedManifest, pendingManifest); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(s.ours)) {
		if !wanted[name] || changed[name] {
			if err := s.retire(name, wanted[name]); err != nil {
				return err
			}
		}
	}
	if len(changed) > 0 {
		if err := s.place("."); err != nil {
			return err
		}
	}
	return s.root.Rename(pendingManifest, manifest.Name)
}

func (s *swap) move(from, to string) error {
	err := s.root.Rename(from, to)
	if err == nil {
		s.moves = append(s.moves, [2]string{from, to})
	}
	return err
}

// retire takes one of our files away. One that has been edited is kept: where it is, if its place isn't needed.
func (s *swap) retire(name string, placeNeeded bool) error {
	hash := s.hashOf(name)
	edited := !strings.Contains(s.ours[name].hashes, hash)
	if hash == "" || edited && !placeNeeded {
		return nil
	}
	to := replacedFiles + "/" + strconv.Itoa(len(s.moves))
	if edited {
		s.edited++
		to = path.Join(editedFiles, path.Dir(name), hash[:8]+"-"+path.Base(name))
	}
	if err := s.root.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	if err := s.move(name, to); err != nil || placeNeeded {
		return err
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := s.root.Lstat(folder); err != nil || !info.IsDir() || s.root.Remove(folder) != nil {
			break // it still holds something
		}
	}
	return nil
}

// place moves the content of a staged folder, taking whole folders where it can, and overwriting nothing.
func (s *swap) place(folder string) error {
	entries, err := fs.ReadDir(s.root.FS(), path.Join(stagedFiles, folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		present, err := s.root.Lstat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = s.move(stagedFiles+"/"+name, name)
		case err != nil:
		case entry.IsDir() && present.IsDir():
			err = s.place(name)
		default:
			err = reason.ExportFileInTheWay.With("path", s.pathOf(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
