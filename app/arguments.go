package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// exactly takes the named arguments, and says which is missing.
func exactly(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > len(names) {
			return fmt.Errorf("%q is one argument too many", args[len(names)])
		}
		for i, name := range names {
			if i >= len(args) || strings.TrimSpace(args[i]) == "" {
				return fmt.Errorf("%s is missing", name)
			}
		}
		return nil
	}
}

type choice[T ~string] struct {
	value   *T
	allowed []string
}

func oneOf[T ~string](value *T, allowed ...string) choice[T] { return choice[T]{value, allowed} }

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice[T]) Set(text string) error {
	if text = strings.ToLower(text); !slices.Contains(c.allowed, text) {
		return errors.New("it takes one of " + strings.Join(c.allowed, ", "))
	}
	*c.value = T(text)
	return nil
}

// A count is a whole number that is not negative.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (*count) Type() string     { return "N" }

func (c *count) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return errors.New("it takes a whole number, 0 or more")
	}
	*c = count(n)
	return nil
}

// seconds is a duration such as 500ms, or a bare number of seconds. It stays nil unless given.
type seconds struct{ value **float64 }

func (seconds) String() string { return "" }
func (seconds) Type() string   { return "duration" }

func (s seconds) Set(text string) error {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		var duration time.Duration
		duration, err = time.ParseDuration(text)
		n = duration.Seconds()
	}
	if err != nil || n < 0 || math.IsNaN(n) || n > time.Duration(math.MaxInt64).Seconds() {
		return errors.New("it takes a time such as 2s or 500ms")
	}
	*s.value = &n
	return nil
}
