package recipe

import (
	"encoding/json"
	"regexp"
	"testing"
)

func TestListsMatchWithWildcards(t *testing.T) {
	list := List{"utm_*", "*token", "*csrf*", "hash"}
	for word, want := range map[string]bool{
		"utm_source": true, "autm_": false, "formtoken": true, "tokens": false, "mycsrfkey": true, "hash": true, "hashes": false, "": false,
	} {
		if list.Matches(word) != want {
			t.Errorf("%q: want %v", word, want)
		}
	}
}

func TestEveryLanguageIsRead(t *testing.T) {
	words := Words()
	if signOut := words.Actions["sign_out"].Commands; !signOut.Has("تسجيل الخروج") || !signOut.Has("log out") || !signOut.Has("退出") {
		t.Errorf("signing out: %v", signOut)
	}
	if carts := words.InAddresses.Carts; !carts.Has("warenkorb") || !carts.Has("korzina") {
		t.Errorf("carts: %v", carts)
	}
}

func TestTheBrowserPressesNothingThatTheCrawlWouldNotFollow(t *testing.T) {
	var share struct {
		Lazy     Lazy
		Patterns map[string]string
	}
	if err := json.Unmarshal([]byte(ForScripts()), &share); err != nil {
		t.Fatal(err)
	}
	harmful := regexp.MustCompile("^(?:" + share.Patterns["harmful"] + ")$")
	for label, want := range map[string]bool{"đăng xuất": true, "hapus": true, "in den warenkorb": true, "unsubscribe": true, "buy": true, "more": false, "": false} {
		if harmful.MatchString(label) != want {
			t.Errorf("%q: want %v", label, want)
		}
	}
	if !share.Lazy.Sources.Has("data-src") {
		t.Errorf("lazy sources: %v", share.Lazy.Sources)
	}
}
