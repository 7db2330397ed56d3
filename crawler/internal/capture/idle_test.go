package capture

import (
	"strings"
	"testing"
)

func TestAnIdleBrowserIsClosedAndComesBack(t *testing.T) {
	renderer, s := ownRenderer(t), &site{}
	renderer.config.Languages = []string{"de-AT"}
	page := s.page("/", "<p id=out></p><script>out.append(navigator.language, ' ', navigator.webdriver)</script>")
	for range 2 {
		if got := string(renderPage(t, renderer, s, page).HTML); !strings.Contains(got, "de-AT true") {
			t.Errorf("the page says %s", got)
		}
		if renderer.closeIfIdle(); renderer.browser.Alive() {
			t.Error("the browser still runs")
		}
	}
}
