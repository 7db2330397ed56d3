package library

import (
	"context"
	"strings"
	"sync"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler"
	"sitekeep/crawler/wording"
)

// Settings are the person's choices, kept in the catalog.
type Settings struct {
	Language    string       `json:"language"`
	Theme       string       `json:"theme" enum:"system,light,dark"`
	Browser     string       `json:"browser" doc:"The browser's program; empty to look for one"`
	Proxy       string       `json:"proxy,omitempty" maxLength:"2048" doc:"An HTTP or SOCKS5 proxy; empty to follow the system"`
	Pace        crawler.Pace `json:"pace" enum:"gentle,normal,fast"`
	Versions    int          `json:"versions" minimum:"0" maximum:"1000" doc:"Earlier versions kept of each page"`
	Sort        string       `json:"sort" enum:"date,name,size"`
	Zoom        float64      `json:"zoom" minimum:"0.25" maximum:"5"`
	ReadingView bool         `json:"readingView"`
	TextAPI     bool         `json:"textApi" doc:"Whether the text API runs while the app does"`
}

// languages are the person's: the one chosen for the interface, and then the system's.
func (s Settings) languages() string {
	system := crawler.SystemLanguage()
	if chosen := wording.For(s.Language).Locale; s.Language != "system" && !strings.HasPrefix(system, chosen) {
		return chosen + "," + system
	}
	return system
}

type preferences struct {
	catalog *catalog.Catalog
	changed *notify.Signal

	mu       sync.Mutex
	settings Settings
}

func defaultSettings() Settings {
	return Settings{Language: "system", Theme: "system", Pace: crawler.PaceNormal, Versions: 5, Sort: "date", Zoom: 1}
}

// Settings returns the present settings.
func (p *preferences) Settings() Settings {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.settings
}

// SaveSettings replaces them.
func (p *preferences) SaveSettings(ctx context.Context, settings Settings) error {
	defer p.changed.Notify()
	p.mu.Lock()
	defer p.mu.Unlock()
	err := p.catalog.SaveSettings(ctx, settings)
	if err == nil {
		p.settings = settings
	}
	return err
}
