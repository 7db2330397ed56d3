package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/payload"
	"sitekeep/backend/internal/home"
)

func unpackProgram(t *testing.T, content, dir string) error {
	carried, err := payload.Find(io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))))
	if err != nil {
		return err
	}
	return carried.Unpack(t.Context(), dir)
}

func siteInside(t *testing.T, program string) catalog.Site {
	t.Helper()
	content, err := os.ReadFile(program)
	must(t, err)
	dir := filepath.Join(t.TempDir(), "library")
	must(t, unpackProgram(t, string(content), dir))
	inside, err := catalog.Open(t.Context(), filepath.Join(dir, home.Catalog))
	must(t, err)
	defer inside.Close()
	sites, err := inside.Sites(t.Context())
	if err != nil || len(sites) != 1 {
		t.Fatal(sites, err)
	}
	return sites[0]
}

func TestAProgramCarriesOneSiteAndKnowsWhenItIsDamaged(t *testing.T) {
	library, site := nursery(t)
	first, content, _ := exported(t, site, Request{Format: "app"})
	other := library.Save("https://other.test/", item{Content: "<p>Other"})
	second, _, result := exported(t, other, Request{Format: "app", Base: first})
	if inside := siteInside(t, second); inside.ID != other.ID || result.Bytes > int64(len(content)) {
		t.Errorf("built on another site's program, it holds %s in %d bytes", inside.StartURL, result.Bytes)
	}

	dir := filepath.Join(t.TempDir(), "library")
	if err := unpackProgram(t, content[:len(content)-1], dir); !errors.Is(err, payload.ErrDamaged) {
		t.Errorf("cut short: %v", err)
	}
	at := strings.LastIndex(content, "%PDF-prices")
	if err := unpackProgram(t, content[:at]+"x"+content[at+1:], dir); !errors.Is(err, payload.ErrDamaged) || len(filesIn(t, dir)) != 1 {
		t.Errorf("changed: %v", err)
	}

	must(t, unpackProgram(t, content, dir))
	whole := len(filesIn(t, dir))
	must(t, os.RemoveAll(filepath.Join(dir, home.Files)))
	if must(t, unpackProgram(t, content, dir)); len(filesIn(t, dir)) != whole {
		t.Error("what was cleared from the cache is not put back")
	}
}
