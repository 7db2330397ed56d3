package gate

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// createScratch makes a file that goes when it is closed, or with the process however that ends.
func createScratch(folder string) (*os.File, error) {
	name := filepath.Join(cmp.Or(folder, os.TempDir()), "sitekeep-body-"+rand.Text())
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
