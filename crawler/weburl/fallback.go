package weburl

import (
	"errors"
	"strings"

	"sitekeep/crawler/reason"
)

// AtTyped does work on what a person typed. With no scheme, it falls back to http where https isn't offered.
func AtTyped(typed string, work func(address string) error) error {
	address, err := Typed(typed)
	if err != nil {
		return err
	}
	err = work(address)
	if plain, try := Fallback(address, err); try && !HasScheme(typed) {
		return work(plain)
	}
	return err
}

// Fallback returns the http form of an https address, if the error says that its site may answer to that.
func Fallback(address string, err error) (plain string, try bool) {
	rest, secure := strings.CutPrefix(address, "https:")
	// The first request to fail is the one for robots.txt, whose reason wraps the cause.
	for ; secure && err != nil; err = errors.Unwrap(err) {
		if reason.ConnectionRefused.Is(err) || reason.NoHTTPS.Is(err) {
			return "http:" + rest, true
		}
	}
	return "", false
}
