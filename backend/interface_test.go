package backend

import (
	"mime"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheInterfacesTypesDoNotComeFromTheSystem(t *testing.T) {
	before := mime.TypeByExtension(".js")
	if err := mime.AddExtensionType(".js", "text/plain"); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = mime.AddExtensionType(".js", before) }()
	reply := httptest.NewRecorder()
	interfaceFiles(fstest.MapFS{"app.js": {}}).ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/app.js", nil))
	if got := reply.Header().Get("Content-Type"); !strings.HasPrefix(got, "text/javascript") {
		t.Errorf("a script is served as %s", got)
	}
}
