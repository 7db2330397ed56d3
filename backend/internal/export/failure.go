package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/disk"
	"sitekeep/crawler/reason"
)

// writeFailure explains an error met while writing to dest. Reasons and cancellations pass through.
func writeFailure(dest string, err error) error {
	if _, isReason := errors.AsType[*reason.Reason](err); isReason {
		return err
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case blob.DiskIsFull(err):
		return reason.ExportDiskFull.Wrap(err, "path", dest)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return reason.ExportReadOnly.Wrap(err, "path", dest)
	}
	return reason.ExportFailed.Wrap(err, "path", dest)
}

// checkRoom refuses early when the disk that holds folder says that it lacks so many bytes.
func checkRoom(folder string, needed int64) error {
	if free, known := disk.Free(folder); known && free < uint64(max(needed, 0)) {
		return reason.ExportNoRoom.With("path", folder, "needed", megabytes(uint64(needed)), "free", megabytes(free))
	}
	return nil
}

func megabytes(size uint64) string { return fmt.Sprintf("%.1f MB", float64(size)/1e6) }
