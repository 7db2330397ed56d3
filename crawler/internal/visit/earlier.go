package visit

import (
	"context"
	"sync"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
)

// earlierSkips finds, when first asked, the pages that earlier runs saved without the browser.
type earlierSkips struct {
	mu        sync.Mutex
	byScripts map[evidence.Scripts][]string
}

// take returns each page's key once.
func (e *earlierSkips) take(ctx context.Context, config *Config, scripts evidence.Scripts) ([]string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.byScripts == nil {
		e.byScripts = map[evidence.Scripts][]string{}
		for _, key := range config.Earlier.Keys {
			held, err := config.Store.Previous(ctx, key)
			if err != nil {
				return nil, err
			}
			if held == nil || held.Rendering != record.BrowserSkipped {
				continue
			}
			original, err := config.Store.Get(held.OriginalHash)
			if err != nil {
				continue // a lost file is for a repair to find
			}
			if sent, err := resources.Read(&gate.Response{URL: held.URL, Header: held.Header, Body: original}); err == nil {
				name := evidence.Name(sent.Root, scriptsOf(sent, config.Scope))
				e.byScripts[name] = append(e.byScripts[name], key)
			}
		}
	}
	keys := e.byScripts[scripts]
	delete(e.byScripts, scripts)
	return keys, nil
}
