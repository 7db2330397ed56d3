package capture

import "time"

// idleLimit is how long the browser runs with nothing to render. On a Mac a running browser
// catches the links that the person opens, and they would vanish into it.
const idleLimit = 30 * time.Second

// closeWhenIdle starts the wait afresh.
func (r *Renderer) closeWhenIdle() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.idleTimer != nil {
		r.idleTimer.Stop()
	}
	if !r.closed {
		r.idleTimer = time.AfterFunc(idleLimit, r.closeIfIdle)
	}
}

func (r *Renderer) closeIfIdle() {
	if !r.slots.TryAcquire(int64(r.config.Tabs)) {
		return
	}
	defer r.slots.Release(int64(r.config.Tabs))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.idle = nil; r.browser != nil {
		r.browser.Close()
	}
}
