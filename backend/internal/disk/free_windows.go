package disk

import "golang.org/x/sys/windows"

// Free is the room left on the disk that holds folder.
func Free(folder string) (free uint64, known bool) {
	name, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err == nil
}
