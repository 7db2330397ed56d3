//go:build unix

package disk

// IsOnNetwork is false here, where another computer's folder is mounted and opens like any other.
func IsOnNetwork(string) bool { return false }
