package endless

import "testing"

func TestWhatAPageBrings(t *testing.T) {
	var seen memory
	for _, c := range []struct {
		address, text string
		any, fresh    bool
	}{
		{"/shop", "Showing", true, true},
		{"/shop?colour=ash", "Showing ash", true, false},
		{"/shop?colour=ash&size=birch", "Showing ash birch", false, false},
		{"/shop?size=ash", "SHOWING  ash", false, false},
		{"/shop?brand=oak&colour=elm&size=ash", "Showing elm ash", false, false},
		{"/find?q=hedge", "No results for hedge", true, true},
		{"/find?q=ditch", "No results for ditch", false, false},
		{"/diary/2030-05", "May 2030, 2030年5月", true, false},
		{"/file/3fa9c21", "Showing 3fa9c21", false, false},
		{"/day/9", "Rain 1.5 2.5 3.5", true, true},
		{"/day/10", "Rain 4.5 5.5 6.5", true, true},
	} {
		if news := seen.learn(Read("http://site.example"+c.address, "", []Text{{Words: c.text}}, nil)); news.Any != c.any || news.Fresh != c.fresh {
			t.Errorf("%s: %+v", c.address, news)
		}
	}
}
