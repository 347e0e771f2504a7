package spool

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Folder is where the files go. Their names must sort by age.
type Folder struct {
	Dir, Prefix, Suffix string
	// The oldest go when there are more files or bytes than these. The newest always stays.
	Files int
	Bytes int64
}

// Prepare makes the folder and checks that it takes files, so that nobody finds out too late.
func (f Folder) Prepare() error {
	if err := os.MkdirAll(f.Dir, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(f.Dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Path returns a file's path, given the middle of its name.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, f.Prefix+name+f.Suffix) }

// Prune removes the oldest files beyond the caps, but for the spared paths. It touches no other kind.
func (f Folder) Prune(spared ...string) error {
	set := map[string]bool{}
	for _, path := range spared {
		set[path] = true
	}
	_, err := f.prune(set)
	return err
}

// prune spares some paths, and reports whether those alone fill the folder.
func (f Folder) prune(spared map[string]bool) (full bool, err error) {
	entries, err := os.ReadDir(f.Dir)
	if err != nil {
		return false, err
	}
	var files int
	var bytes int64
	count := func(info fs.FileInfo) (over bool) {
		files++
		bytes += info.Size()
		return files > f.Files || files > 1 && bytes > f.Bytes
	}

	var others []fs.FileInfo // The newest comes first.
	for _, entry := range slices.Backward(entries) {
		info, err := entry.Info()
		switch {
		case err != nil || !strings.HasPrefix(entry.Name(), f.Prefix) || !strings.HasSuffix(entry.Name(), f.Suffix):
		case spared[filepath.Join(f.Dir, entry.Name())]:
			full = count(info)
		default:
			others = append(others, info)
		}
	}
	for _, info := range others {
		if !count(info) {
			continue
		}
		if err := os.Remove(filepath.Join(f.Dir, info.Name())); err != nil {
			return full, fmt.Errorf("making room: %w", err)
		}
	}
	return full, nil
}
