package importer

import (
	"bufio"
	"io"
	"path"
	"slices"
	"strings"

	"sitekeep/crawler/weburl"
)

// An httrackLog is HTTrack's own list of what it fetched, by each file's path below the project's folder.
type httrackLog struct {
	isPresent bool
	folder    string
	entries   map[string]logged
}

type logged struct {
	address string
	isError bool
}

func readHTTrackLog(c *container) (log httrackLog) {
	const listName = "hts-cache/new.txt"
	at := slices.IndexFunc(c.members, func(m member) bool { return path.Base(m.name) == "hts-log.txt" || strings.HasSuffix(m.name, listName) })
	if at < 0 {
		return log
	}
	log = httrackLog{true, strings.TrimSuffix(strings.TrimSuffix(c.members[at].name, listName), "hts-log.txt"), map[string]logged{}}
	file, err := c.open(log.folder + listName)
	if err != nil {
		return log
	}
	defer file.Close()
	present := make(map[string]bool, len(c.members))
	for _, m := range c.members {
		present[m.name] = true
	}
	const status, address, local = 3, 7, 8
	for lines := bufio.NewScanner(io.LimitReader(file, largestList)); lines.Scan(); {
		fields := strings.Split(lines.Text(), "\t")
		if len(fields) <= local {
			continue
		}
		entry := logged{isError: fields[status] >= "4"}
		entry.address, _ = weburl.Typed(fields[address])
		// It names a file from wherever the project was at the time.
		for name, more := strings.ReplaceAll(fields[local], `\`, "/"), true; more; _, name, more = strings.Cut(name, "/") {
			if found := slices.IndexFunc([]string{name, unescaped(name)}, func(name string) bool { return present[log.folder+name] }); found >= 0 {
				name = log.folder + []string{name, unescaped(name)}[found]
				if earlier, known := log.entries[name]; !known || earlier.isError {
					log.entries[name] = entry
				}
				break
			}
		}
	}
	return log
}

func (l httrackLog) entry(name string) (logged, bool) {
	entry, found := l.entries[name]
	return entry, found
}

func (l httrackLog) names(name string) bool { return l.entries[name] != logged{} }
