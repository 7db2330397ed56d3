package api

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/wording"
)

// About describes this Sitekeep and its surroundings.
type About struct {
	Version      string   `json:"version"`
	System       string   `json:"system" doc:"linux, windows or darwin"`
	Window       bool     `json:"window" doc:"Whether the /api/desktop routes work"`
	Library      string   `json:"library"`
	Browser      string   `json:"browser" doc:"The one that would be run; empty if there is none"`
	BrowserFault *Message `json:"browserFault,omitempty"`
	ProxyScript  string   `json:"proxyScript,omitempty" doc:"The system's proxy script (PAC), which is not followed"`
	Standalone   bool     `json:"standalone" doc:"This program is one exported site: it can only be read and searched"`
	ReadOnly     bool     `json:"readOnly" doc:"The library can be read, searched and exported, but not changed"`
	MovingTo     string   `json:"movingTo,omitempty" doc:"Where the library is to be from the next start"`
	MoveFault    *Message `json:"moveFault,omitempty" doc:"Why the last try to move it there failed"`
}

// Details are for a bug report.
type Details struct {
	Text string `json:"text"`
}

// A Path is a file or folder on this computer.
type Path struct {
	Path string `json:"path"`
}

func (r *routes) settings() {
	handle(r, "GET /api/settings", "getSettings", func(context.Context, *None) (library.Settings, error) {
		return r.Library.Settings(), nil
	})

	handle(r, "PUT /api/settings", "saveSettings", func(ctx context.Context, in *struct{ Body library.Settings }) (library.Settings, error) {
		if in.Body.Browser != "" && in.Body.Browser != r.Library.Settings().Browser {
			if _, err := crawler.FindBrowser(in.Body.Browser); err != nil {
				return in.Body, err
			}
		}
		if err := crawler.CheckProxy(in.Body.Proxy); err != nil {
			return in.Body, err
		}
		if err := r.Text.Set(ctx, in.Body.TextAPI); err != nil {
			return in.Body, err
		}
		return in.Body, r.Library.SaveSettings(ctx, in.Body)
	})

	// The languages are the catalogue's files, so no struct tag can list them.
	choice := r.huma.OpenAPI().Components.Schemas.Map()["Settings"].Properties["language"]
	for _, tag := range append([]string{"system"}, wording.Tags()...) {
		choice.Enum = append(choice.Enum, tag)
	}
	choice.PrecomputeMessages()

	handle(r, "POST /api/library/move", "moveLibrary", func(_ context.Context, in *struct{ Body Path }) (Path, error) {
		if r.Location == nil {
			return in.Body, reason.LibraryFixed.With()
		}
		return in.Body, r.Location().PlanMove(in.Body.Path)
	})

	handle(r, "DELETE /api/library/move", "cancelMove", func(context.Context, *None) (None, error) {
		if r.Location == nil {
			return None{}, reason.LibraryFixed.With()
		}
		return None{}, r.Location().CancelMove()
	})

	handle(r, "GET /api/about", "getAbout", func(ctx context.Context, _ *None) (About, error) { return r.about(ctx), nil })

	handle(r, "GET /api/details", "getDetails", func(ctx context.Context, _ *None) (Details, error) {
		about := r.about(ctx)
		return Details{fmt.Sprintf("Sitekeep %s on %s/%s, %s\nWindow: %t\nBrowser: %s\n\n%s",
			about.Version, runtime.GOOS, runtime.GOARCH, runtime.Version(), about.Window, about.Browser, lastLines(r.LogFile, 100))}, nil
	})
}

func (r *routes) about(ctx context.Context) About {
	browser, err := crawler.FindBrowser(r.Library.Settings().Browser)
	about := About{
		Version: r.Version, System: runtime.GOOS, Window: r.Desktop() != nil, Library: r.Library.Folder(), Browser: browser,
		Standalone: r.Standalone, ReadOnly: r.Library.ReadOnly != "",
	}
	if r.Location != nil {
		location := r.Location()
		about.MovingTo, about.MoveFault = location.MoveTo, message(ctx, location.MoveFailed)
	}
	if about.ProxyScript = crawler.ProxyScript(); err != nil {
		about.BrowserFault = message(ctx, reason.Of(err))
	}
	return about
}

func lastLines(path string, most int) string {
	content, _ := os.ReadFile(path) // no log is nothing to report
	lines := strings.SplitAfter(string(content), "\n")
	return strings.Join(lines[max(0, len(lines)-most):], "")
}
