package library

import (
	"context"

	"sitekeep/crawler"
)

// Settings are the person's choices, kept in the catalog.
type Settings struct {
	Language    string       `json:"language" enum:"system,en,zh"`
	Theme       string       `json:"theme" enum:"system,light,dark"`
	Browser     string       `json:"browser" doc:"The browser's program; empty to look for one"`
	Pace        crawler.Pace `json:"pace" enum:"gentle,normal,fast"`
	Versions    int          `json:"versions" minimum:"0" maximum:"1000" doc:"Earlier versions kept of each page"`
	Sort        string       `json:"sort" enum:"date,name,size"`
	Zoom        float64      `json:"zoom" minimum:"0.25" maximum:"5"`
	ReadingView bool         `json:"readingView"`
	TextAPI     bool         `json:"textApi" doc:"Whether the text API runs while the app does"`
}

func defaultSettings() Settings {
	return Settings{Language: "system", Theme: "system", Pace: crawler.PaceNormal, Versions: 5, Sort: "date", Zoom: 1}
}

// Settings returns the present settings.
func (l *Library) Settings() Settings {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.settings
}

// SaveSettings replaces them.
func (l *Library) SaveSettings(ctx context.Context, settings Settings) error {
	defer l.Changed.Notify()
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.Catalog.SaveSettings(ctx, settings)
	if err == nil {
		l.settings = settings
	}
	return err
}
