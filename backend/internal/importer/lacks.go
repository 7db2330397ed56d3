package importer

import (
	"strings"

	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// takeLacks gives each file what the export's list says that it lacks, and notes the addresses that failed.
func (c *Copy) takeLacks() {
	files := map[string]*copyFile{}
	for _, file := range c.files {
		files[keyOf(file.URL)], files[keyOf(file.Requested)] = file, file
	}
	delete(files, keyOf(""))
	c.reasons = map[string]*reason.Reason{}
	for _, lack := range c.header.Lacks {
		address, err := webAddress(lack.URL)
		why, page := manifest.Shareable(lack.Reason), files[keyOf(lack.Page)]
		switch {
		case err != nil:
		// Trying again must not take a stranger's list to a host that the copy is not of.
		case lack.Kind == manifest.Failed && weburl.Site(address) == weburl.Site(c.header.StartURL):
			c.reasons[address] = why
			c.lacked = append(c.lacked, &manifest.Record{Role: manifest.Waiting, URL: address, Depth: 1, FoundIn: lack.Page})
		case page == nil:
		case lack.Kind == manifest.Warning:
			page.warnings = append(page.warnings, why)
		case lack.Kind == manifest.Resource:
			c.reasons[address], page.lacks = why, append(page.lacks, address)
		}
	}
}

// listLacked lists the links into a folder of a site that lead to nothing in the copy.
func (c *Copy) listLacked(site, folder string) {
	listed := map[string]bool{}
	for _, file := range c.files {
		for _, address := range file.lackedLinks {
			if key := keyOf(address); !listed[key] && weburl.Site(address) == site && strings.HasPrefix(weburl.Path(address), folder) {
				listed[key] = true
				c.lacked = append(c.lacked, &manifest.Record{Role: manifest.Waiting, URL: address, Depth: file.Depth + 1, FoundIn: file.URL})
			}
		}
	}
}
