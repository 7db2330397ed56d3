package share

import (
	"crypto/rand"
	"crypto/subtle"
	"maps"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"

	"sitekeep/crawler/reason"
)

const (
	// codeLetters has none that can be misread from a board. Six of them make 887 million codes.
	codeLetters = "23456789abcdefghjkmnpqrstuvwxyz"
	codeLength  = 6

	freeGuesses     = 5
	betweenGuesses  = 3 * time.Second
	mostGuessers    = 4096
	everyonesBurst  = 200
	everyonesPerSec = 10
)

type verdict int

const (
	admitted verdict = iota
	wrongCode
	mustWait
)

// A door checks codes. A guest who has used up their guesses is not told of a right one either, or guessing would be as fast as ever.
type door struct {
	code string
	now  func() time.Time

	mu       sync.Mutex
	guessers map[netip.Addr]*rate.Limiter
	everyone *rate.Limiter // for one machine that takes many addresses
}

func isCode(text string) bool {
	return len(text) == codeLength && strings.Trim(text, codeLetters) == ""
}

func newDoor(code string, now func() time.Time) (*door, error) {
	if code != "" && !isCode(code) {
		return nil, reason.BadRequest.With("detail", "code")
	}
	for random := make([]byte, 1); len(code) < codeLength; {
		_, _ = rand.Read(random) // it never fails
		if place := int(random[0]) % 32; place < len(codeLetters) {
			code += codeLetters[place : place+1]
		}
	}
	return &door{code: code, now: now, guessers: map[netip.Addr]*rate.Limiter{}, everyone: rate.NewLimiter(everyonesPerSec, everyonesBurst)}, nil
}

func (d *door) try(from netip.Addr, typed string) verdict {
	d.mu.Lock()
	defer d.mu.Unlock()
	now, guesses := d.now(), d.guessers[from]
	if d.everyone.TokensAt(now) < 1 || guesses != nil && guesses.TokensAt(now) < 1 {
		return mustWait
	}
	typed = strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(typed)), ""))
	if subtle.ConstantTimeCompare([]byte(typed), []byte(d.code)) == 1 {
		return admitted
	}
	if guesses == nil {
		if len(d.guessers) >= mostGuessers {
			maps.DeleteFunc(d.guessers, func(_ netip.Addr, other *rate.Limiter) bool { return other.TokensAt(now) >= freeGuesses })
		}
		guesses = rate.NewLimiter(rate.Every(betweenGuesses), freeGuesses)
		d.guessers[from] = guesses
	}
	guesses.AllowN(now, 1)
	d.everyone.AllowN(now, 1)
	return wrongCode
}
