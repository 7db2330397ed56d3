package crawler

// Options say what to save and how fast. The zero value is the default behaviour.
// They are stored with a site as JSON.
type Options struct {
	Scope       Scope    `json:"scope,omitempty" enum:"site,path,page"`
	ScopePrefix string   `json:"scopePrefix,omitempty"` // only this path and below, in place of the start's folder
	Subdomains  bool     `json:"subdomains,omitempty"`
	Include     []string `json:"include,omitempty"` // keep only matching pages, besides the start
	Exclude     []string `json:"exclude,omitempty"`
	Pruned      []string `json:"pruned,omitempty"` // excluded after the save began, and kept when Exclude is given anew
	Follow      []string `json:"follow,omitempty"` // links to follow although a built-in rule skips them
	KeepParams  bool     `json:"keepParams,omitempty"`
	// Sections says, by folder, whether its pages are saved. The nearest folder above a page decides; under none, it is saved.
	Sections map[string]bool `json:"sections,omitempty"`
	// LeaveOut names kinds of file not to save: "pictures", "media" or "documents".
	LeaveOut []string `json:"leaveOut,omitempty" enum:"pictures,media,documents"`
	Video    Video    `json:"video,omitempty" enum:"none,small,best"`

	MaxPages     int   `json:"maxPages,omitempty" minimum:"0"`     // most pages to try; 0 is no limit
	MaxDepth     int   `json:"maxDepth,omitempty" minimum:"0"`     // most links from the start; 0 is no limit
	MaxAssetMB   int   `json:"maxAssetMB,omitempty" minimum:"0"`   // 50 by default
	PauseAtBytes int64 `json:"pauseAtBytes,omitempty" minimum:"0"` // 0 is never
	PauseAtPages int   `json:"pauseAtPages,omitempty" minimum:"0"` // 0 is never

	// AnySize lists the files that MaxAssetMB does not hold for, by address, or "*" for all.
	AnySize []string `json:"anySize,omitempty"`

	NoRobots  bool     `json:"noRobots,omitempty"`
	NoSitemap bool     `json:"noSitemap,omitempty"`
	Sitemaps  []string `json:"sitemaps,omitempty"`

	Pace              Pace     `json:"pace,omitempty" enum:"gentle,normal,fast"`
	CrawlDelaySeconds *float64 `json:"crawlDelaySeconds,omitempty" minimum:"0"` // the site's own by default
	Workers           int      `json:"workers,omitempty" minimum:"0"`           // set by Pace by default
	AssetWorkers      int      `json:"assetWorkers,omitempty" minimum:"0"`      // set by Pace by default
	UserAgent         string   `json:"userAgent,omitempty"`
	Render            Render   `json:"render,omitempty" enum:"auto,always,never"`

	// Language is the languages to ask for, best first, as in "de-AT,en". It is the system's by default, and "*" asks for none.
	Language string `json:"language,omitempty" maxLength:"200"`
	// Certificate is the SHA-256 of an untrusted certificate that the person has accepted for this site.
	// While the site depends on it, no sign-in is sent.
	Certificate string `json:"certificate,omitempty" pattern:"^[0-9a-f]{64}$"`
}

// A Scope is how much of a site is saved.
type Scope string

// ScopePath is the default.
const (
	ScopeSite Scope = "site"
	ScopePath Scope = "path"
	ScopePage Scope = "page"
)

// A Pace is how hard a site is pressed.
type Pace string

// PaceNormal is the default.
const (
	PaceGentle Pace = "gentle"
	PaceNormal Pace = "normal"
	PaceFast   Pace = "fast"
)

// Video says which of a page's videos are saved, and how large where a stream offers a choice.
type Video string

// VideoSmall is the default: the best quality up to 720 lines.
const (
	VideoNone  Video = "none"
	VideoSmall Video = "small"
	VideoBest  Video = "best"
)

// Render says when pages go through the browser.
type Render string

// RenderAuto is the default.
const (
	RenderAuto   Render = "auto"
	RenderAlways Render = "always"
	RenderNever  Render = "never"
)
