package export

import (
	"errors"
	"strings"

	"golang.org/x/sys/windows"
)

func isFAT(folder string) bool {
	var volume, system [windows.MAX_PATH + 1]uint16
	name, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetVolumePathName(name, &volume[0], uint32(len(volume)))
	}
	if err == nil {
		err = windows.GetVolumeInformation(&volume[0], nil, 0, nil, nil, nil, &system[0], uint32(len(system)))
	}
	return err == nil && strings.HasPrefix(windows.UTF16ToString(system[:]), "FAT")
}

func isTooLarge(err error) bool { return errors.Is(err, windows.ERROR_FILE_TOO_LARGE) }
