package extract

import "sitekeep/search/internal/layout"

// Navigation is what a page says about its place in its site.
type Navigation = layout.Navigation

// A MenuItem is an entry of one of a page's nested lists of links.
type MenuItem = layout.MenuItem

// Navigation reads the page's next and up links, its breadcrumbs and its menus.
func (p *Page) Navigation() Navigation { return p.layout.Navigation() }

// Heading is the page's own main heading, or "".
func (p *Page) Heading() string { return p.layout.Headline() }

// GuessKind is "listing", "tool" or, in doubt, "content". It is for a page whose kind the crawler didn't record.
func (p *Page) GuessKind() string { return p.layout.GuessKind() }
