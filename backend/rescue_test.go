package backend

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/home"
	"sitekeep/crawler/reason"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ownLibrary gives the person settings of their own, and a library with one site in a folder that they chose.
func ownLibrary(t *testing.T) (folder string) {
	before := xdg.ConfigHome
	xdg.ConfigHome = t.TempDir()
	t.Cleanup(func() { xdg.ConfigHome = before })
	folder, err := home.Prepare(filepath.Join(t.TempDir(), "drive"))
	must(t, err)
	must(t, home.DefaultLocation().SwitchTo(folder))
	request, _, release := slowSite(t)
	release()
	must(t, <-saveInBackground(t.Context(), Config{}, request))
	return folder
}

func (s *Server) call(method, path string, body, reply any) error {
	via := newConnection(home.Contact{Origin: s.keeper.front.origin, Secret: s.keeper.front.secret})
	return via.call(context.Background(), method, path, body, reply)
}

func (s *Server) siteCount(t *testing.T) int {
	t.Helper()
	var list Sites
	must(t, s.call(http.MethodGet, "/api/sites", nil, &list))
	return len(list.Sites)
}

func TestALibraryThatHasGoneIsSaidToHaveAndIsNotMadeAnew(t *testing.T) {
	folder := ownLibrary(t)
	must(t, os.Rename(folder, folder+"-away"))
	if _, err := NewClient(Config{}).Sites(t.Context()); !reason.LibraryGone.Is(err) {
		t.Errorf("a command gave %v", err)
	}
	server := serve(t, Config{})
	for method, path := range map[string]string{http.MethodGet: "/api/sites", http.MethodPost: "/api/trouble/retry"} {
		if err := server.call(method, path, nil, nil); !refusedFor(err, reason.LibraryGone) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	must(t, os.Rename(folder+"-away", folder))
	if must(t, server.call(http.MethodPost, "/api/trouble/retry", nil, nil)); server.siteCount(t) != 1 {
		t.Error("trying again did not open it")
	}
	must(t, server.Close())

	must(t, os.Rename(folder, folder+"-moved"))
	server = serve(t, Config{})
	must(t, server.call(http.MethodPost, "/api/trouble/choose", api.Path{Path: folder + "-moved"}, nil))
	if server.siteCount(t) != 1 || (Config{}).Dir() != folder+"-moved" {
		t.Error("the other folder was not taken up")
	}
}

func TestTheAppNoticesItsLibraryGoing(t *testing.T) {
	config := newConfig(t)
	server := serve(t, config)
	changed := server.Changed()
	if os.Rename(config.Library, filepath.Join(t.TempDir(), "away")) != nil {
		return // Windows lets nobody take a folder that is in use
	}
	for ; server.Trouble() == nil; changed = server.Changed() {
		<-changed
	}
	if err := server.call(http.MethodPost, "/api/trouble/retry", nil, nil); !refusedFor(err, reason.LibraryGone) {
		t.Errorf("got %v", err)
	}
}

func TestALostCatalogIsRestoredByTheAppOrByACommand(t *testing.T) {
	lose := func(folder string) { must(t, os.Truncate(filepath.Join(folder, home.Catalog), 0)) }
	folder := ownLibrary(t)
	lose(folder)
	server := serve(t, Config{})
	if must(t, server.call(http.MethodPost, "/api/trouble/restore", nil, nil)); server.siteCount(t) != 1 {
		t.Error("the app did not restore it")
	}
	must(t, server.Close())

	lose(folder)
	client := NewClient(Config{})
	defer client.Close()
	for _, repair := range []bool{false, true} {
		if result, err := client.Verify(t.Context(), repair, func(int, int) {}); err != nil || result.OK != repair || len(result.Notes)+len(result.Problems) != 1 {
			t.Errorf("repair %t: got %+v, %v", repair, result, err)
		}
	}
}

func TestAMoveThatFailedIsReportedAndCanBeCancelled(t *testing.T) {
	folder, target := ownLibrary(t), filepath.Join(t.TempDir(), "stick")
	must(t, home.DefaultLocation().PlanMove(target))
	must(t, os.RemoveAll(target))
	server := serve(t, Config{})
	var failed, cancelled api.About
	must(t, server.call(http.MethodGet, "/api/about", nil, &failed))
	must(t, server.call(http.MethodDelete, "/api/library/move", nil, nil))
	must(t, server.call(http.MethodGet, "/api/about", nil, &cancelled))
	if failed.Library != folder || failed.MovingTo != target || failed.MoveFault == nil || cancelled.MovingTo != "" || cancelled.MoveFault != nil {
		t.Errorf("got %+v, then %+v", failed, cancelled)
	}
}

func TestRemovingASiteThatIsBeingSavedIsToldTrulyToBoth(t *testing.T) {
	for range 5 { // the saving command owns the library, and races the other's answer to close it
		config := newConfig(t)
		request, asked, _ := slowSite(t)
		saving := saveInBackground(t.Context(), config, request)
		<-asked
		client := NewClient(config)
		_, err := client.Remove(t.Context(), request.Address)
		if told := <-saving; err != nil || !reason.SiteRemoved.Is(told) {
			t.Errorf("removing gave %v, and saving %v", err, told)
		}
		if list, err := client.Sites(t.Context()); err != nil || len(list.Sites) != 0 {
			t.Errorf("got %+v, %v", list, err)
		}
		must(t, client.Close())
	}
}
