package record

import (
	"slices"

	"sitekeep/crawler/reason"
)

// MayPass reports whether a failure is of a kind that a later try often mends.
func MayPass(failure *reason.Reason) bool {
	return failure != nil && slices.Contains([]reason.Code{
		reason.ConnectionRefused, reason.NoAnswer, reason.ConnectionCut, reason.HostResting, reason.ServerError, reason.StreamIncomplete, reason.MediaToCome,
		reason.TooManyRequests, reason.ErrorInItsPlace,
	}, failure.Code)
}
