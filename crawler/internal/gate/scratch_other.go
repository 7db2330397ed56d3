//go:build !windows

package gate

import "os"

// createScratch makes a file that goes when it is closed, or with the process however that ends.
func createScratch(folder string) (*os.File, error) {
	file, err := os.CreateTemp(folder, "sitekeep-body-")
	if err == nil {
		_ = os.Remove(file.Name())
	}
	return file, err
}
