//go:build !linux

package blob

func flush(root string, paths []string) error { return flushEach(root, paths) }
