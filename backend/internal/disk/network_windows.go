package disk

import (
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// IsOnNetwork reports a path on another computer, by its name or by a mapped drive's letter.
func IsOnNetwork(path string) bool {
	volume := strings.TrimPrefix(filepath.FromSlash(filepath.VolumeName(path)), `\\?\`)
	if len(volume) != len("C:") {
		return volume != "" && !strings.HasPrefix(volume, "Volume{")
	}
	root, err := windows.UTF16PtrFromString(volume + `\`)
	return err == nil && windows.GetDriveType(root) == windows.DRIVE_REMOTE
}
