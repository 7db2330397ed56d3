package markup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

type candidate struct {
	address, descriptor string
	width               int
}

func (w *walker) sourceSet(written string, node *html.Node) string {
	var kept []string
	for _, c := range enoughSizes(parseSourceSet(written)) {
		if address := w.resource(Picture, c.address, node); address != "" && address != nothing {
			if strings.HasSuffix(address, ",") {
				address = address[:len(address)-1] + "%2C"
			}
			kept = append(kept, strings.TrimSpace(strings.ReplaceAll(address, " ", "%20")+" "+c.descriptor))
		}
	}
	return strings.Join(kept, ", ")
}

// parseSourceSet follows HTML's rule: an address runs to the next space, and may hold commas.
func parseSourceSet(text string) []candidate {
	var candidates []candidate
	for {
		if text = strings.TrimLeft(text, space+","); text == "" {
			return candidates
		}
		end := strings.IndexAny(text, space)
		if end < 0 {
			end = len(text)
		}
		c := candidate{address: strings.TrimRight(text[:end], ",")}
		endsInComma := len(c.address) < end
		if text = text[end:]; !endsInComma {
			c.descriptor, text, _ = strings.Cut(text, ",")
			c.descriptor = collapseSpace(c.descriptor)
		}
		if digits, found := strings.CutSuffix(c.descriptor, "w"); found {
			c.width, _ = strconv.Atoi(digits)
		}
		if strings.Trim(c.descriptor, "0123456789.ewxh ") == "" {
			candidates = append(candidates, c)
		}
	}
}

// enoughSizes thins a long list of widths to those that a phone, a laptop and a dense screen would pick.
func enoughSizes(candidates []candidate) []candidate {
	wanted := []int{400, 800, 1280, 2000}
	if len(candidates) <= len(wanted) || slices.ContainsFunc(candidates, func(c candidate) bool { return c.width <= 0 }) {
		return candidates
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.width, b.width) })
	var chosen []candidate
	for _, width := range wanted {
		i := slices.IndexFunc(candidates, func(c candidate) bool { return c.width >= width })
		if i < 0 {
			i = len(candidates) - 1
		}
		chosen = append(chosen, candidates[i])
	}
	return slices.Compact(chosen)
}
