package query

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/width"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/words"
)

// A Filter is what author:, tag:, before: and after: ask. Any of the authors will do, and every tag is needed.
type Filter struct {
	Authors, UnwantedAuthors []Name
	Tags, UnwantedTags       []Name
	// From and Until are in seconds from 1970, and 0 where there is no bound. Until itself is too late.
	From, Until int64
}

// A Name is an author's or a tag's words, folded, each with a space before and after.
type Name string

// NameOf folds a name as the words of a text are.
func NameOf(text string) Name {
	name := []byte{' '}
	var s words.Scanner
	for s.Reset(text); s.Next(); {
		name = append(append(name, s.Term...), ' ')
	}
	if len(name) == 1 {
		return Name(" " + text + " ")
	}
	return Name(name)
}

// readFilter reads an item that is an operator, whose value may go on in quotes. One that makes no sense is left to be words.
func (q *Query) readFilter(start, end int, unwanted bool) (past int, isFilter bool) {
	operator, value, found := strings.Cut(width.Fold.String(q.Text[start:end]), ":")
	if !found {
		return end, false
	}
	if r, size := utf8.DecodeRuneInString(q.Text[end:]); value == "" && isQuote(r) {
		closing := q.until(end+size, isQuote)
		value = q.Text[end+size : closing]
		_, size = utf8.DecodeRuneInString(q.Text[closing:])
		end = closing + size
	}
	f, add := &q.Filter, func(wanted, others *[]Name) bool {
		if unwanted {
			wanted = others
		}
		if value != "" {
			*wanted = append(*wanted, NameOf(value))
		}
		return value != ""
	}
	switch operator = strings.ToLower(operator); operator {
	case "author":
		return end, add(&f.Authors, &f.UnwantedAuthors)
	case "tag":
		return end, add(&f.Tags, &f.UnwantedTags)
	case "before", "after":
		day := firstDayOf(value)
		if day.IsZero() {
			return end, false
		}
		if seconds := cmp.Or(day.Unix(), 1); (operator == "after") != unwanted {
			f.From = seconds
		} else {
			f.Until = seconds
		}
		return end, true
	}
	return end, false
}

// firstDayOf reads a day, a month or a year.
func firstDayOf(typed string) time.Time {
	typed = strings.TrimRight(typed, "-/.")
	for _, form := range []string{"2006", "2006-1", "2006/1", "2006.1", "2006年", "2006年1月", "20060102"} {
		if day, err := time.Parse(form, typed); err == nil {
			return day
		}
	}
	return layout.ParseDate(typed)
}

// IsDated reports whether the filter bounds dates.
func (f *Filter) IsDated() bool { return f.From != 0 || f.Until != 0 }

// PicksPosts reports whether the filter may admit some of a page's text and not the rest.
func (f *Filter) PicksPosts() bool {
	return f.IsDated() || f.Authors != nil || f.UnwantedAuthors != nil
}

// Wants reports whether the filter asks for something, and doesn't only rule things out.
func (f *Filter) Wants() bool { return f.IsDated() || f.Authors != nil || f.Tags != nil }

// AdmitsAuthor takes whole words of a name: "author:ann" finds Ann Lee, and not Anna.
func (f *Filter) AdmitsAuthor(author Name) bool {
	isIn := func(wanted Name) bool { return strings.Contains(string(author), string(wanted)) }
	return (f.Authors == nil || slices.ContainsFunc(f.Authors, isIn)) && !slices.ContainsFunc(f.UnwantedAuthors, isIn)
}

// AdmitsTime refuses an unknown time, which is 0, if dates are bounded.
func (f *Filter) AdmitsTime(seconds int64) bool {
	return !f.IsDated() || seconds != 0 && (f.From == 0 || seconds >= f.From) && (f.Until == 0 || seconds < f.Until)
}

// AdmitsTags takes a page's tags.
func (f *Filter) AdmitsTags(tags []Name) bool {
	has := func(tag Name) bool { return slices.Contains(tags, tag) }
	return !slices.ContainsFunc(f.Tags, func(tag Name) bool { return !has(tag) }) && !slices.ContainsFunc(f.UnwantedTags, has)
}
