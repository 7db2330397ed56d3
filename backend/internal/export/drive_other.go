//go:build !linux && !darwin && !windows

package export

// isFAT can't tell here, so a file that is too large is found as it is written.
func isFAT(string) bool { return false }
