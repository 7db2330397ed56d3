package api

import (
	"context"

	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Desktop is what only a real window can do. A dialog that is dismissed gives an empty path.
type Desktop interface {
	ChooseFolder(title string) (string, error)
	ChooseFile(title string) (string, error)
	ChooseSaveAs(title, name string) (string, error)
	ShowInFolder(path string) error
	OpenInBrowser(address string) error
	Raise()
}

// A DialogRequest opens one of the system's dialogs.
type DialogRequest struct {
	Kind  string `json:"kind" enum:"folder,file,saveAs"`
	Title string `json:"title"`
	Name  string `json:"name,omitempty" doc:"For saveAs"`
}

// A FileName is a name that every system accepts.
type FileName struct {
	Name string `json:"name"`
}

func (r *routes) desktop() {
	r.savingFiles()

	handleDesktop(r, "POST /api/desktop/dialog", "openDialog", func(d Desktop, in DialogRequest) (chosen Path, err error) {
		switch in.Kind {
		case "folder":
			chosen.Path, err = d.ChooseFolder(in.Title)
		case "file":
			chosen.Path, err = d.ChooseFile(in.Title)
		default:
			chosen.Path, err = d.ChooseSaveAs(in.Title, in.Name)
		}
		return chosen, err
	})

	handleDesktop(r, "POST /api/desktop/show", "showInFolder", func(d Desktop, in Path) (None, error) {
		return None{}, d.ShowInFolder(in.Path)
	})

	handleDesktop(r, "POST /api/desktop/open", "openInBrowser", func(d Desktop, in AddressRequest) (None, error) {
		address, err := weburl.Typed(in.Address) // only http and https reach the system's opener
		if err != nil {
			return None{}, err
		}
		return None{}, d.OpenInBrowser(address)
	})

	handleDesktop(r, "POST /api/desktop/raise", "raiseWindow", func(d Desktop, _ None) (None, error) {
		d.Raise()
		return None{}, nil
	})

	handleSite(r, "GET /api/sites/{site}/export-name", "suggestName", func(_ context.Context, site *library.Site, in *struct {
		SitePath
		Format string `query:"format" required:"true"`
	},
	) (FileName, error) {
		return FileName{export.SuggestName(site.Label(), in.Format)}, nil
	})
}

func handleDesktop[I, O any](r *routes, route, id string, handler func(Desktop, I) (O, error)) {
	handle(r, route, id, func(_ context.Context, in *struct{ Body I }) (O, error) {
		desktop := r.Desktop()
		if desktop == nil {
			var none O
			return none, reason.NeedsWindow.With()
		}
		return handler(desktop, in.Body)
	})
}
