package api

import (
	"context"
	"strings"
	"time"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// known is nil for the zero value: what is unknown is null, never a guess.
func known[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func knownTime(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(t.UTC())
}

// knownAddress leaves the catalog without its session id.
func knownAddress(address string) *string {
	if address == "" {
		return nil
	}
	return new(weburl.Blank(address))
}

func text(ctx context.Context, why *reason.Reason) *string {
	if why == nil {
		return nil
	}
	return &message(ctx, why).Text
}

func blanked(why *reason.Reason) *reason.Reason {
	args := make(map[string]string, len(why.Args))
	for name, value := range why.Args {
		if strings.HasPrefix(value, "http://") || strings.HasPrefix(value, "https://") {
			value = weburl.Blank(value)
		}
		args[name] = value
	}
	return &reason.Reason{Code: why.Code, Args: args}
}

func each[T, U any](values []T, convert func(T) U) []U {
	converted := make([]U, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
