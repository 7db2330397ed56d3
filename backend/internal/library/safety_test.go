package library

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"sitekeep/backend/internal/home"
	"sitekeep/crawler"
)

func TestAFailingDiskPausesWithItsReasonAndLosesNothing(t *testing.T) {
	for failure, want := range map[error]string{syscall.ENOSPC: "paused library_full", syscall.EIO: "paused library_write_failed"} {
		live, f := newLiveSite(t, 30), newFixture(t)
		var room atomic.Int32
		room.Store(25)
		f.Blobs.BeforeWrite = func() error {
			if room.Add(-1) < 0 {
				return &os.PathError{Op: "write", Path: "file", Err: failure}
			}
			return nil
		}
		site := f.save(quickly(live.URL))
		if stoppedFor(site) != want || site.Pages == 0 || len(f.verify(false).Faults) != 0 {
			t.Errorf("it is %s with %d pages", stoppedFor(site), site.Pages)
		}
		room.Store(1000)
		f.must(f.Saves.Resume(f.ctx, site))
		if site = f.ended(site.ID); stoppedFor(site) != "done" || site.Pages != 31 {
			t.Errorf("resumed, it is %s with %d pages", stoppedFor(site), site.Pages)
		}
	}
}

// A flakyNetwork makes a loopback server seem to be a public site, until it is down.
type flakyNetwork struct {
	server string
	down   atomic.Bool
}

func (*flakyNetwork) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("93.184.215.14")}, nil
}

func (n *flakyNetwork) DialContext(ctx context.Context, network, _ string) (net.Conn, error) {
	if n.down.Load() {
		return nil, &net.OpError{Op: "dial", Net: network, Err: os.NewSyscallError("connect", syscall.ENETUNREACH)}
	}
	return new(net.Dialer).DialContext(ctx, network, n.server)
}

func TestALostNetworkPausesAndResumesByItself(t *testing.T) {
	live := newLiveSite(t, 10)
	network := &flakyNetwork{server: live.Listener.Addr().String()}
	live.Config.SetKeepAlivesEnabled(false)
	var once atomic.Bool
	live.intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/3.html" && !once.Swap(true) {
			network.down.Store(true)
		}
		return false
	}
	f := openFixture(t, t.TempDir(), crawler.Config{Resolver: network, Dialer: network})
	request := quickly("http://garden.example.org/")
	request.Options.Workers = 1
	id, _, err := f.Saves.Save(f.ctx, request)
	f.must(err)
	f.until(id, func(s *Site) bool { return stoppedFor(s) == "paused network_down" })
	network.down.Store(false)
	if site := f.ended(id); stoppedFor(site) != "done" || site.Pages != 11 {
		t.Errorf("it is %s with %d pages", stoppedFor(site), site.Pages)
	}
}

func TestTheAppCarriesOnWithWhatWasInterruptedButNotWhatWasPaused(t *testing.T) {
	dir, lives := t.TempDir(), []*liveSite{newLiveSite(t, 3), newLiveSite(t, 3)}
	f := openFixture(t, dir, crawler.Config{})
	var ids []string
	for _, live := range lives {
		live.intercept = func(_ http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == "/2.html" {
				<-r.Context().Done()
			}
			return false
		}
		id, _, err := f.Saves.Save(f.ctx, quickly(live.URL))
		f.must(err)
		f.until(id, func(s *Site) bool { return s.Pages == 3 })
		ids = append(ids, id)
	}
	paused, _ := f.Find(f.ctx, ids[1])
	f.Saves.Pause(paused)
	f.must(f.Close())
	for _, live := range lives {
		live.change(func() { live.intercept = nil })
	}

	f = openFixture(t, dir, crawler.Config{})
	f.Attend()
	if first, second := f.ended(ids[0]), f.ended(ids[1]); first.Pages != 4 || stoppedFor(second) != "paused paused_by_person" {
		t.Errorf("they are %s and %s", stoppedFor(first), stoppedFor(second))
	}
	if lives[0].bodies["/0.html"] != 1 {
		t.Errorf("a saved page was fetched %d times", lives[0].bodies["/0.html"])
	}
}

func (f fixture) spoil(hash string) {
	f.t.Helper()
	paths, _ := filepath.Glob(filepath.Join(f.Dir, home.Files, "*", hash+"*"))
	f.must(os.WriteFile(paths[0], []byte("rot"), 0o600))
}

func TestRepairFetchesOrRebuildsAndNamesTheRest(t *testing.T) {
	live, f := newLiveSite(t, 4), newFixture(t)
	site := f.save(quickly(live.URL))
	refetched, rebuilt, lost := f.page(site, "/0.html"), f.page(site, "/1.html"), f.page(site, "/2.html")
	manifest, _ := f.Catalog.Manifest(f.ctx, refetched.ID)
	for _, hash := range []string{refetched.Hash, refetched.OriginalHash, manifest[0].Hash, rebuilt.Hash, lost.Hash, lost.OriginalHash} {
		f.spoil(hash)
	}
	live.change(func() {
		delete(live.files, "/1.html")
		delete(live.files, "/2.html")
	})
	if result := f.verify(false); len(result.Faults) != 6 {
		t.Errorf("faults: %v", result.Faults)
	}
	result := f.verify(true)
	for _, fault := range result.Faults {
		if fault.URL != lost.URL {
			t.Errorf("not repaired: %+v", fault)
		}
	}
	if result.Repaired != 4 || len(result.Faults) != 2 || f.found("orchida number")+f.found("orchidb number") != 2 {
		t.Errorf("got %+v", result)
	}
	if site = f.ended(site.ID); stoppedFor(site) != "done" {
		t.Errorf("the site is %s", stoppedFor(site))
	}
}

func TestRemovingASiteFreesItsSpaceAndNeverAnothers(t *testing.T) {
	f := newFixture(t)
	kept := f.save(quickly(newLiveSite(t, 2).URL))
	before, _ := f.Blobs.List()
	removed := f.save(quickly(newLiveSite(t, 5).URL))

	f.must(f.Storage.Remove(f.ctx, removed.ID, true))
	f.must(f.Storage.purgeRemoved(f.ctx, time.Now().Add(-KeptFor)))
	if sites, _ := f.Sites(f.ctx); len(sites) != 1 {
		t.Errorf("%d sites are listed", len(sites))
	}
	f.must(f.Storage.Restore(f.ctx, removed.ID))
	if !strings.Contains(f.text(removed, "/4.html"), "orchide") {
		t.Error("undo did not bring it back")
	}

	f.must(f.Storage.Remove(f.ctx, removed.ID, true))
	f.must(f.Storage.purgeRemoved(f.ctx, time.Now().Add(time.Second)))
	after, _ := f.Blobs.List()
	if fmt.Sprint(before) != fmt.Sprint(after) || len(f.verify(false).Faults) != 0 || f.text(kept, "/0.html") == "" {
		t.Errorf("%d files before, %d after", len(before), len(after))
	}
	if f.found("orchide number") != 0 || f.found("orchida number") != 1 {
		t.Error("the index is out of step")
	}
}

func TestALostOrDamagedIndexRebuildsItself(t *testing.T) {
	dir := t.TempDir()
	f := openFixture(t, dir, crawler.Config{})
	f.save(quickly(newLiveSite(t, 2).URL))
	for _, harm := range []func(string) error{os.Remove, func(path string) error { return os.WriteFile(path, []byte("rot"), 0o600) }} {
		f.found("orchida number")
		f.must(f.Close())
		f.must(filepath.WalkDir(filepath.Join(dir, home.Index), func(path string, entry os.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return harm(path)
		}))
		if f = openFixture(t, dir, crawler.Config{}); f.found("orchida number") != 1 {
			t.Error("the page is not found")
		}
	}
}
