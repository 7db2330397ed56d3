// Package reason names why something happened, in a form that can be stored
// and later told to a person in their own language.
package reason

import (
	"errors"

	"sitekeep/crawler/wording"
)

// A Code names a kind of reason. Codes are stored in libraries, so none is ever renamed.
type Code string

// Unexpected stands for an error that has no reason of its own.
const Unexpected Code = "unexpected"

// A Reason is a code with the values that its message mentions. It is an error.
type Reason struct {
	Code Code              `json:"code"`
	Args map[string]string `json:"args,omitempty"`

	cause error
}

// With makes a reason from alternating names and values.
func (c Code) With(pairs ...string) *Reason {
	r := &Reason{Code: c}
	for i := 0; i+1 < len(pairs); i += 2 {
		if r.Args == nil {
			r.Args = map[string]string{}
		}
		r.Args[pairs[i]] = pairs[i+1]
	}
	return r
}

// Wrap is With for a reason that an error caused. Its message may mention {cause}.
func (c Code) Wrap(cause error, pairs ...string) *Reason {
	r := c.With(append([]string{"cause", cause.Error()}, pairs...)...)
	r.cause = cause
	return r
}

// Is reports whether err is, or wraps, a reason with this code.
func (c Code) Is(err error) bool {
	r, ok := errors.AsType[*Reason](err)
	return ok && r != nil && r.Code == c
}

// Of returns the reason in err, Unexpected if it holds none, and nil for nil.
func Of(err error) *Reason {
	if err == nil {
		return nil
	}
	if r, ok := errors.AsType[*Reason](err); ok {
		return r
	}
	return Unexpected.Wrap(err)
}

// Text is the message in a language such as "zh-CN", or the best of an Accept-Language list, or else in English.
// An argument called "variant" picks a more exact wording, filed as "code.variant".
func (r *Reason) Text(language string) string {
	words, key := wording.For(language), string(r.Code)
	if variant := r.Args["variant"]; variant != "" && words.Has(wording.Reasons, key+"."+variant) {
		key += "." + variant
	}
	return words.Say(wording.Reasons, key, r.Args)
}

func (r *Reason) Error() string { return r.Text("en") }

func (r *Reason) Unwrap() error { return r.cause }
