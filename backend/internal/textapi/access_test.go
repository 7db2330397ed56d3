package textapi

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"sitekeep/crawler/reason"
)

func (b *bench) expectQuota(r reply, limit, remaining string) {
	b.t.Helper()
	reset := strconv.FormatInt(time.Date(2000, 1, time.Now().UTC().Day()+1, 0, 0, 0, 0, time.UTC).Unix(), 10)
	if h := r.header; h.Get("X-RateLimit-Limit") != limit || h.Get("X-RateLimit-Remaining") != remaining || h.Get("X-RateLimit-Reset") != reset {
		b.t.Errorf("want %s of %s until %s, got %v", remaining, limit, reset, h)
	}
}

func TestKeysAreTakenInThreePlacesAndRevokedAtOnce(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		elsewhere := OpenAccess(b.library)
		b.expect(b.post(home, "", "X-API-Key", "guess"), 401, "key")
		key, secret, _ := elsewhere.AddKey("notes")
		for i, created := range []func() reply{
			func() reply { return b.post(home, "max_pages=50", "X-API-Key", secret) },
			func() reply { return b.post(home, "max_pages=50", "Authorization", "bearer "+secret) },
			func() reply { return b.call(http.MethodPost, "/api/crawl?max_pages=50&key="+secret, "url="+home) },
		} {
			r := created()
			b.expectQuota(r, "10000", strconv.Itoa(9999-i))
			b.await(r)
		}
		b.expect(b.post(home, "max_pages=51", "X-API-Key", secret), 400, "max_pages")
		if stored, _ := os.ReadFile(b.access.rules.path); strings.Contains(string(stored), secret[len(secret)-20:]) || !strings.Contains(string(stored), key.ID) {
			t.Errorf("stored as %s", stored)
		}
		if _, _, err := elsewhere.AddKey("notes"); !reason.KeyNameTaken.Is(err) {
			t.Errorf("a second key of that name: %v", err)
		}
		if err := elsewhere.RemoveKey("notes"); err != nil {
			t.Error(err)
		}
		b.expect(b.post(home, "", "X-API-Key", secret), 401, "key")
		if err := elsewhere.RemoveKey(key.ID); !reason.KeyUnknown.Is(err) {
			t.Errorf("removing it again: %v", err)
		}
	})
}

func TestTheQuotaSurvivesARestartAndReturnsAtMidnight(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		b.expectQuota(b.post("wrong", ""), "100", "100")
		if err := b.access.SetLimits(Limits{PageCap: 50, CallsWithoutKey: 2, CallsWithKey: 1}); err != nil {
			t.Error(err)
		}
		b.expectQuota(b.read(b.crawl(home, "").TaskID, ""), "2", "1")
		b.restart()
		b.crawl(home, "")
		refused := b.post(home, "", "X-Forwarded-For", "198.51.100.77")
		b.expect(refused, 429, "quota")
		b.expectQuota(refused, "2", "0")

		b.crawl(home, "", "From", "[2001:db8::1]")
		b.crawl(home, "", "From", "[2001:db8::2]")
		b.expect(b.post(home, "", "From", "[2001:db8::3]"), 429, "quota")
		key := b.newKey()
		b.crawl(home, "", "X-API-Key", key)
		b.expect(b.post(home, "", "X-API-Key", key, "From", "198.51.100.2"), 429, "quota")

		wait, _ := strconv.Atoi(b.post(home, "").header.Get("Retry-After"))
		time.Sleep(time.Duration(wait-1) * time.Second)
		b.expect(b.post(home, ""), 429, "quota")
		time.Sleep(time.Second)
		b.expectQuota(b.post(home, ""), "2", "1")
		if u, _ := b.access.usage.read(); len(u.Calls) != 1 {
			t.Errorf("yesterday's counters are kept: %v", u)
		}
	})
}

func TestTasksAtOnce(t *testing.T) {
	onBench(t, site{"/": hang}, func(b *bench) {
		key := b.newKey()
		first := b.post(home, "")
		b.expect(b.post(home, ""), 429, "at once")
		b.expect(b.post(home, "", "X-API-Key", key), 200, "ok")
		b.expect(b.post(home, "", "X-API-Key", key), 200, "ok")
		b.expect(b.post(home, "", "X-API-Key", key), 429, "at once")
		b.expect(b.post(home, "", "From", "198.51.100.2"), 200, "ok")
		b.expect(b.post(home, "", "From", "198.51.100.3"), 200, "ok")
		busy := b.post(home, "", "From", "198.51.100.4")
		b.expect(busy, 503, "too many tasks")
		b.expectQuota(busy, "100", "100")
		b.await(first)
		b.expect(b.post(home, ""), 200, "ok")
	})
}

func TestWhatIsKeptIsBounded(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		err := b.access.usage.update(func(u *usage) error {
			*u = u.on(time.Now())
			for i := range mostCounted {
				u.Calls[strconv.Itoa(i)] = 1
			}
			return nil
		})
		b.crawl(home, "", "From", "198.51.100.2")
		b.expectQuota(b.post("", "", "From", "198.51.100.3"), "100", "99")
		if u, _ := b.access.usage.read(); err != nil || len(u.Calls) != mostCounted+1 {
			t.Errorf("%d counters, %v", len(u.Calls), err)
		}
		all := b.routes.tasks
		all.keptBytes += mostKeptBytes
		b.expect(b.post(home, ""), 503, "kept")
		all.keptBytes -= mostKeptBytes
		for i := range mostKept - 1 {
			all.byID[strconv.Itoa(i)] = nil
		}
		b.expect(b.post(home, ""), 503, "kept")
		time.Sleep(keptFor)
		b.expect(b.post(home, ""), 200, "ok")
	})
}

func TestTheOwnersCapLowersMaxPages(t *testing.T) {
	onBench(t, site{"*": linking(numbered(9)...)}, func(b *bench) {
		if err := b.access.SetLimits(Limits{PageCap: 51}); !reason.LimitOutOfRange.Is(err) {
			t.Errorf("a cap of 51: %v", err)
		}
		_ = b.access.SetLimits(Limits{PageCap: 3, CallsWithKey: 9})
		b.expect(b.post(home, ""), 429, "send a key")
		for asked, want := range map[string]int{"": 3, "40": 3, "2": 2} {
			if got := b.crawl(home, "max_pages="+asked, "X-API-Key", b.newKey()); got.Options.MaxPages != want || got.Total != want {
				t.Errorf("max_pages=%s: %d pages, %+v", asked, got.Total, got.Options)
			}
		}
	})
}

func TestSeveralWritersLoseNothing(t *testing.T) {
	library, now := t.TempDir(), time.Now()
	c := client{id: "one", calls: 100}
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			access := OpenAccess(library)
			if _, _, err := access.AddKey(fmt.Sprint("key ", i)); err != nil || access.charge(c, now) != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	keys, _ := OpenAccess(library).Keys()
	if remaining, _ := OpenAccess(library).remaining(c, now); len(keys) != 8 || remaining != 92 {
		t.Errorf("%d keys, %d calls left", len(keys), remaining)
	}
}

func TestDamagedKeysAreNeitherIgnoredNorOverwritten(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		b.newKey()
		damage := func(name string) { _ = os.WriteFile(filepath.Join(b.library, Folder, name), []byte("{oops"), 0o600) }
		damage("usage.json")
		b.crawl(home, "")
		damage("access.json")
		if r := b.post(home, ""); r.Code != 500 || strings.Contains(r.Message, b.library) {
			t.Errorf("got %d %s", r.Code, r.Message)
		}
		if _, _, err := b.access.AddKey(""); !reason.TextAPIFileUnusable.Is(err) {
			t.Errorf("adding a key: %v", err)
		}
	})
}
