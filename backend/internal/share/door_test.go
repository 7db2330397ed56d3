package share

import (
	"net/netip"
	"testing"
	"time"

	"sitekeep/crawler/reason"
)

func TestWrongGuessesAreSlowed(t *testing.T) {
	now := time.Now()
	d, _ := newDoor("abc234", func() time.Time { return now })
	guesser, pupil := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
	for range freeGuesses {
		if got := d.try(guesser, "zzzzzz"); got != wrongCode {
			t.Fatalf("an early guess got %d", got)
		}
	}
	if got := d.try(guesser, d.code); got != mustWait {
		t.Errorf("a right guess after too many wrong ones got %d", got)
	}
	for range 100 {
		if got := d.try(pupil, " ＡＢc 234"); got != admitted {
			t.Fatalf("another guest got %d", got)
		}
	}
	now = now.Add(betweenGuesses)
	if first, second := d.try(guesser, "zzzzzz"), d.try(guesser, "zzzzzz"); first != wrongCode || second != mustWait {
		t.Errorf("after a wait, two guesses got %d and %d", first, second)
	}

	answered := 0
	for address, i := netip.MustParseAddr("2001:db8::1"), 0; i < 10*everyonesBurst; address, i = address.Next(), i+1 {
		if d.try(address, "zzzzzz") == wrongCode {
			answered++
		}
	}
	if answered > everyonesBurst {
		t.Errorf("a guesser with many addresses had %d answers", answered)
	}
}

func TestEachSharingHasACodeOfItsOwn(t *testing.T) {
	first, _ := newDoor("", time.Now)
	second, _ := newDoor("", time.Now)
	if _, err := newDoor("a", time.Now); !isCode(first.code) || first.code == second.code || err == nil {
		t.Errorf("got %s and %s, and for a short one %v", first.code, second.code, err)
	}
}

func TestWhereItListens(t *testing.T) {
	networks := likeliestFirst([]Network{
		{"lo", "127.0.0.1"}, {"docker0", "172.17.0.1"}, {"eth0", "203.0.113.5"}, {"eth1", "169.254.3.4"}, {"wlan0", "fd00::1"}, {"wlan0", "192.168.1.20"},
	})
	if len(networks) != 3 || networks[2].Name != "docker0" {
		t.Errorf("got %v", networks)
	}
	for typed, want := range map[string][3]string{
		"":                {"192.168.1.20", "192.168.1.20", ""},
		":9000":           {"", "192.168.1.20", "9000"},
		"0.0.0.0:9000":    {"0.0.0.0", "192.168.1.20", "9000"},
		" 172.17.0.1 ":    {"172.17.0.1", "172.17.0.1", ""},
		"localhost:0":     {"127.0.0.1", "127.0.0.1", "0"},
		"laptop.local:80": {},
		"[fd00::1]:80":    {},
	} {
		bound, told, port, err := place(typed, networks)
		if got := [3]string{bound, told, port}; got != want || (want == [3]string{}) != reason.ShareBadAddress.Is(err) {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
	if _, _, _, err := place("", nil); !reason.ShareNoNetwork.Is(err) {
		t.Errorf("with no network, got %v", err)
	}
}
