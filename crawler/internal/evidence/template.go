package evidence

// A template is a group of pages, with one set of scripts, to whose furniture the browser does the same.
type template struct {
	*stencil
	pages int
	kinds map[kind]int // on how many of them each was seen, and left alone
	// novelties counts, for each family of kinds, the pages that brought a new member.
	novelties map[string]int
}

func newTemplate() *template {
	return &template{stencil: newStencil(), kinds: map[kind]int{}, novelties: map[string]int{}}
}

// proves reports whether the scripts are known to leave a kind of markup alone.
func (t *template) proves(k kind, about doubt, opaque bool) bool {
	return t.kinds[k] > 0 || about.unnamed && !opaque || about.family != "" && t.novelties[about.family] >= trials
}

func (t *template) knows(page *Page, opaque bool) bool {
	for k, about := range page.kinds {
		if !t.proves(k, about, opaque) {
			return false
		}
	}
	return true
}

// lacking counts the kinds that all of the template's pages have, and this one doesn't.
func (t *template) lacking(page *Page) (count int) {
	for k, pages := range t.kinds {
		if _, has := page.kinds[k]; pages == t.pages && !has {
			count++
		}
	}
	return count
}

func (t *template) learn(page *Page, edits Edits) {
	t.adopt(edits)
	t.pages++
	novel := map[string]bool{}
	for k, about := range page.kinds {
		if about.family != "" && t.kinds[k] == 0 {
			novel[about.family] = true
		}
		t.kinds[k]++
	}
	for family := range novel {
		t.novelties[family]++
	}
}
