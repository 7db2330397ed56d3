// Package reason names why something happened, in a form that can be stored
// and later told to a person in their own language.
package reason

import (
	"errors"
	"strings"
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

// Text is the message in a language such as "zh-CN", or in English if there is no such translation.
// An argument called "variant" picks a more exact wording, filed as "code.variant".
func (r *Reason) Text(language string) string {
	message, known := messages()[r.Code]
	if !known {
		return string(r.Code)
	}
	if variant, has := messages()[r.Code+"."+Code(r.Args["variant"])]; has {
		message = variant
	}
	template := message.English
	if strings.HasPrefix(strings.ToLower(language), "zh") {
		template = message.Chinese
	}
	var pairs []string
	for name, value := range r.Args {
		pairs = append(pairs, "{"+name+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

func (r *Reason) Error() string { return r.Text("en") }

func (r *Reason) Unwrap() error { return r.cause }
