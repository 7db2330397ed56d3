package endless

import "testing"

func TestAListsLaterPagesHaveNoShapeThatCouldCutThem(t *testing.T) {
	for path, later := range map[string]bool{"/page/4/": true, "/tag/tides/page/4/": true, "/?page=4": true, "/post/4/": false, "/page/about": false} {
		if shapes := shapeNames("https://example.org"+path, false); (len(shapes) == 0) != later {
			t.Errorf("%s has the shapes %q", path, shapes)
		}
	}
}
