package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
	"sitekeep/search/extract"
)

// A record is a page as data. What is unknown is null.
type record struct {
	Site             string         `json:"site"` // first, so that an earlier export is known by how it opens
	URL              string         `json:"url"`
	FinalURL         string         `json:"finalUrl"`
	Title            *string        `json:"title"`
	Text             string         `json:"text"`
	Language         *string        `json:"language"`
	Type             *string        `json:"type"`
	Fields           map[string]any `json:"fields"`
	Kind             string         `json:"kind"`
	Author           *string        `json:"author"`
	Published        *string        `json:"published"`
	Tags             []string       `json:"tags"`
	Posts            []postRecord   `json:"posts"`
	FoundIn          *string        `json:"foundIn"`
	LastmodRaw       *string        `json:"lastmodRaw"`
	DiscoveredAt     *string        `json:"discoveredAt"`
	ObservedAt       *string        `json:"observedAt"`
	ExtractorVersion string         `json:"extractorVersion"`
	PartialCopy      bool           `json:"partialCopy"`
}

type postRecord struct {
	Author    *string `json:"author"`
	Published *string `json:"published"`
	Text      string  `json:"text"`
}

func known(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func textOr(text *string) string { return *cmp.Or(text, new(string)) }

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// readRecord leaves out the text, which is most of the work, for a page that isn't of the wanted type.
func readRecord(layout *bind.Layout, entry *bind.Entry, wanted string) (*record, error) {
	stored, err := layout.Site.Read(&entry.File)
	if err != nil {
		return nil, err
	}
	page := extract.Parse(stored, entry.URL)
	kind, fields := page.Data()
	for name, value := range fields {
		if fields[name] = fitToLeave(value); bind.Printable(name) != name {
			delete(fields, name)
		}
	}
	r := &record{
		Site: layout.Site.ID, URL: weburl.Blank(entry.Requested), FinalURL: weburl.Blank(entry.URL), Title: known(cmp.Or(entry.Title, page.Title)),
		Type: known(bind.Printable(kind)), Fields: fields, FoundIn: known(weburl.Blank(entry.FoundIn)), LastmodRaw: known(entry.LastmodRaw),
		DiscoveredAt: known(timestamp(entry.DiscoveredAt)), ObservedAt: known(timestamp(entry.ObservedAt)),
		ExtractorVersion: extract.Version, PartialCopy: layout.Shortfall != nil,
	}
	if isOfType(kind, wanted) {
		r.Text, r.Language = page.Text(extract.Main), known(page.Language())
		r.credit(page, entry.Kind)
	}
	return r, nil
}

func (r *record) credit(page *extract.Page, kind crawler.Kind) {
	if r.Kind, r.Tags, r.Posts = string(kind), []string{}, []postRecord{}; kind == "" {
		r.Kind = page.GuessKind()
	}
	if r.Kind != string(crawler.KindContent) {
		return // the bylines in it are other pages'
	}
	byline := page.Byline()
	r.Author, r.Published, r.Tags = known(byline.Author), known(timestamp(byline.Published)), append(r.Tags, byline.Tags...)
	for _, post := range page.Posts() {
		r.Posts = append(r.Posts, postRecord{known(post.Author), known(timestamp(post.Published)), post.Text})
	}
}

// fitToLeave drops session ids and control codes.
func fitToLeave(value any) any {
	switch value := value.(type) {
	case string:
		if scheme := weburl.Scheme(value); scheme == "http" || scheme == "https" {
			value = weburl.Blank(value)
		}
		return bind.Printable(value)
	case []any:
		for i := range value {
			value[i] = fitToLeave(value[i])
		}
	}
	return value
}

// isOfType takes schema.org's kinds of article and event as their parent too.
func isOfType(kind, wanted string) bool {
	return wanted == "" || strings.EqualFold(kind, wanted) || strings.EqualFold(familyOf(kind), wanted)
}

func familyOf(kind string) string {
	switch {
	case strings.HasSuffix(kind, "Article") || strings.HasSuffix(kind, "Posting") && kind != "JobPosting":
		return "Article"
	case strings.HasSuffix(kind, "Event"):
		return "Event"
	}
	return kind
}

// mainFields are those without which a record of a type is of little use. "a|b" is either.
func mainFields(kind string) []string {
	switch familyOf(kind) {
	case "Product":
		return []string{"name", "price"}
	case "Article":
		return []string{"headline|name", "author", "datePublished"}
	case "Event":
		return []string{"name", "startDate"}
	case "Recipe":
		return []string{"name", "recipeIngredient"}
	case "JobPosting":
		return []string{"title|name", "hiringOrganization"}
	}
	return []string{"name|headline"}
}

// eachRecord streams the records that a request asks for.
func eachRecord(ctx context.Context, layout *bind.Layout, request Request, emit func(*record) error) (result Result, err error) {
	pages, err := pagesOf(layout)
	if err != nil {
		return Result{}, err
	}
	step, types, lacking, lacked := counter(request, len(pages)), map[string]bool{}, 0, map[string]bool{}
	err = parallel.InOrder(ctx, pages, func(page *bind.Entry) (*record, error) { return readRecord(layout, page, request.Type) }, func(r *record) error {
		step()
		kind := textOr(r.Type)
		if types[kind] = true; !isOfType(kind, request.Type) {
			return nil
		}
		lacks := 0
		for _, field := range mainFields(kind) {
			if name, other, _ := strings.Cut(field, "|"); r.Fields[name] == nil && r.Fields[other] == nil {
				lacks, lacked[name] = 1, true
			}
		}
		result.Pages, lacking = result.Pages+1, lacking+lacks
		return emit(r)
	})
	switch delete(types, ""); {
	case err != nil || request.Type == "":
		return result, err
	case len(types) == 0:
		return Result{}, reason.ExportNoTypes.With("type", request.Type)
	case result.Pages == 0:
		return Result{}, reason.ExportNoSuchType.With("type", request.Type, "types", clip(namesIn(types), 500))
	case lacking > 0:
		result.Notes = append(result.Notes, reason.ExportFieldsLacking.With(
			"count", strconv.Itoa(lacking), "total", strconv.Itoa(result.Pages), "type", request.Type, "fields", namesIn(lacked)))
	}
	return result, nil
}

func namesIn(set map[string]bool) string { return strings.Join(slices.Sorted(maps.Keys(set)), ", ") }

func jsonLines(to io.Writer) *json.Encoder {
	lines := json.NewEncoder(to)
	lines.SetEscapeHTML(false)
	return lines
}

func writeJSONL(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	isOurs := func(file *io.SectionReader) bool {
		return bytes.HasPrefix(opening(file, 100), []byte(`{"site":"`+layout.Site.ID+`","url":`))
	}
	return oneFile{isOurs: isOurs, write: func(out *output) (Result, error) {
		lines := jsonLines(out)
		return eachRecord(ctx, layout, request, func(r *record) error { return lines.Encode(r) })
	}}.save(ctx, layout, request)
}
