package evidence

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"sitekeep/crawler/internal/recipe"
)

const mostSources = 200

// A source is what one script's code gives away about the pages that it acts on.
type source struct {
	// names are the words in its strings, each also with the "#" or "/" before it, and its objects' keys. An id that it looks up has a "#".
	names map[string]struct{}
	// pieces are what it looks for inside classes, as in [class*=spoil].
	pieces []string
	// draws is for typesetters and diagram libraries, which act on signs in plain text.
	draws  bool
	unread bool
}

func (j *Judge) sourcesOf(scripts []string, fetch func(string) []byte) []*source {
	var reads []func() *source
	j.mu.Lock()
	if len(j.sources) > mostSources {
		clear(j.sources)
	}
	for _, script := range scripts {
		if !strings.HasPrefix(script, "http") {
			continue
		}
		if j.sources[script] == nil {
			j.sources[script] = sync.OnceValue(func() *source { return readSource(script, string(fetch(script))) })
		}
		reads = append(reads, j.sources[script])
	}
	j.mu.Unlock()

	sources := make([]*source, len(reads))
	var group sync.WaitGroup
	for i, read := range reads {
		group.Go(func() { sources[i] = read() })
	}
	group.Wait()
	return sources
}

func readSource(address, code string) *source {
	s := &source{names: map[string]struct{}{}, unread: code == ""}
	text := strings.ToLower(address + " " + code)
	for _, library := range recipe.Generic().Typesetters {
		s.draws = s.draws || strings.Contains(text, library)
	}
	lookUp, last, key := false, js.ErrorToken, []byte(nil)
	for token, text := range tokens(code) {
		switch {
		case isText(token):
			s.note(string(text), lookUp)
		case token == js.ColonToken && key != nil:
			s.names[string(key)] = struct{}{}
		}
		if key = nil; js.IsIdentifierName(token) && (last == js.OpenBraceToken || last == js.CommaToken) {
			key = text
		}
		last = token
		lookUp = string(text) == "getElementById" || lookUp && token == js.OpenParenToken
	}
	return s
}

// tokens leaves out spacing and comments.
func tokens(code string) iter.Seq2[js.TokenType, []byte] {
	return func(yield func(js.TokenType, []byte) bool) {
		lexer := js.NewLexer(parse.NewInputString(code))
		for last := js.ErrorToken; ; {
			token, text := lexer.Next()
			if (token == js.DivToken || token == js.DivEqToken) && !endsOperand(last) {
				token, text = lexer.RegExp()
			}
			switch token {
			case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
			default:
				if last = token; len(text) == 0 || !yield(token, text) {
					return
				}
			}
		}
	}
}

func isText(token js.TokenType) bool {
	return slices.Contains([]js.TokenType{js.StringToken, js.TemplateToken, js.TemplateStartToken, js.TemplateMiddleToken, js.TemplateEndToken, js.RegExpToken}, token)
}

func endsOperand(token js.TokenType) bool {
	return js.IsIdentifier(token) || js.IsNumeric(token) || token == js.CloseParenToken || token == js.CloseBracketToken ||
		token == js.StringToken || token == js.ThisToken || token == js.IncrToken || token == js.DecrToken
}

func (s *source) note(literal string, isID bool) {
	const longest = 64
	start := 0
	for i := range len(literal) + 1 {
		if i < len(literal) && isNamePart(literal[i]) {
			continue
		}
		if name := literal[start:i]; name != "" && len(name) <= longest {
			s.names[strings.Clone(name)] = struct{}{}
			switch {
			case start > 0 && literal[start-1] == '\\': // as in /\bname\b/
				s.names[strings.Clone(name[1:])] = struct{}{}
			case seeksPiece(literal[:start]):
				s.pieces = append(s.pieces, strings.Clone(name))
			case isID, start > 0 && literal[start-1] == '#':
				s.names["#"+name] = struct{}{}
			case start > 1 && literal[start-1] == '/' && mayBePath(literal[1:start-1]), strings.HasPrefix(literal[i:], ".htm"):
				s.names["/"+name] = struct{}{}
			}
		}
		start = i + 1
	}
}

func seeksPiece(before string) bool {
	before, compares := strings.CutSuffix(strings.TrimRight(before, `"'\ `), "=")
	return compares && (strings.HasSuffix(before, "class*") || strings.HasSuffix(before, "class^") || strings.HasSuffix(before, "class$"))
}

// mayBePath goes by what stands before a slash: not so in a whole address, a media type or an end tag.
func mayBePath(before string) bool {
	return !strings.Contains(before, ":/") && !strings.HasSuffix(before, "<") && !strings.HasSuffix(before, "text") && !strings.HasSuffix(before, "application")
}

func isNamePart(c byte) bool {
	return c >= 0x80 || c == '-' || c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
