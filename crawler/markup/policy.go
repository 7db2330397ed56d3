package markup

import "strings"

// The policy goes by lower-case name, whatever the namespace, so it holds even if a browser that parses
// the output puts an element in another namespace.

// A role is what an element is able to do.
type role int

const (
	// passive elements only show their content. That covers custom and unknown ones, which pages style by name.
	passive role = iota
	// loader elements can make a request or act on the page. They keep only listed attributes.
	loader
	// forbidden elements go, with their content.
	forbidden
)

func roleOf(name string) role {
	switch name {
	case "a", "area", "audio", "base", "embed", "form", "frame", "iframe", "img", "input", "link", "meta", "object",
		"source", "style", "template", "track", "video":
		return loader
	case "script", "noscript", "noembed", "noframes", "param", "bgsound", "portal", "fencedframe", "model", "keygen",
		"isindex", "handler", "listener", "mglyph", "malignmark", "permission", "geolocation", "usermedia", "install",
		"sitekeep-footer":
		return forbidden
	}
	return passive
}

func isSVGElement(name string) bool {
	switch name {
	case "svg", "a", "animate", "animatemotion", "animatetransform", "circle", "clippath", "defs", "desc", "ellipse",
		"feblend", "fecolormatrix", "fecomponenttransfer", "fecomposite", "feconvolvematrix", "fediffuselighting",
		"fedisplacementmap", "fedistantlight", "fedropshadow", "feflood", "fefunca", "fefuncb", "fefuncg", "fefuncr",
		"fegaussianblur", "feimage", "femerge", "femergenode", "femorphology", "feoffset", "fepointlight",
		"fespecularlighting", "fespotlight", "fetile", "feturbulence", "filter", "foreignobject", "g", "image", "line",
		"lineargradient", "marker", "mask", "mpath", "path", "pattern", "polygon", "polyline", "radialgradient", "rect",
		"set", "stop", "style", "switch", "symbol", "text", "textpath", "title", "tspan", "use", "view",
		"font", "font-face", "glyph", "missing-glyph", "hkern", "vkern":
		return true
	}
	return false
}

func isMathElement(name string) bool {
	switch name {
	case "math", "annotation", "annotation-xml", "maction", "menclose", "merror", "mfenced", "mfrac", "mi", "mlabeledtr",
		"mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom", "mprescripts", "mroot", "mrow", "ms", "mspace",
		"msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover", "none",
		"semantics":
		return true
	}
	return false
}

// isLoaderAttribute lists what a loader keeps, besides its addresses.
func isLoaderAttribute(key string) bool {
	switch key {
	case "class", "id", "title", "lang", "dir", "role", "rel", "hidden", "tabindex", "slot", "part", "exportparts",
		"translate", "inert", "popover", "popovertarget", "popovertargetaction", "accesskey", "draggable", "spellcheck",
		"itemprop", "itemscope", "itemtype", "itemid", "itemref", "property", "typeof", "about", "resource", "content",
		"name", "target", "download", "hreflang", "type", "shape", "coords", "alt", "width", "height", "align", "border",
		"hspace", "vspace", "usemap", "sizes", "media", "loading", "decoding", "disabled", "blocking", "scoped",
		"frameborder", "bordercolor", "marginwidth", "marginheight", "scrolling", "noresize", "allowfullscreen",
		"allowtransparency", "autoplay", "controls", "loop", "muted", "playsinline", "preload", "kind", "label", "srclang",
		"default", "value", "placeholder", "checked", "readonly", "required", "multiple", "size", "min", "max", "step",
		"minlength", "maxlength", "pattern", "list", "form", "accept", "autocomplete", "inputmode", "switch", "novalidate",
		"shadowrootmode", "shadowrootdelegatesfocus", "shadowrootclonable", "shadowrootserializable",
		"shadowrootslotassignment", "transform", "opacity", "color", "display", "visibility", "active", "selected", "open":
		return true
	}
	// Authors' and frameworks' own names, which style sheets select by.
	return strings.ContainsAny(key, "-_")
}

// isActiveAttribute reports attributes that run code, make a request, or would stop a local file from loading.
func isActiveAttribute(key string) bool {
	switch key {
	case "action", "formaction", "formmethod", "formtarget", "formenctype", "ping", "attributionsrc", "manifest", "srcdoc",
		"imagesrcset", "lowsrc", "dynsrc", "longdesc", "codebase", "classid", "archive", "code", "profile", "datasrc",
		"base", "xml:base", "xlink:href", "is", "nonce", "integrity", "crossorigin", "autofocus", "xmlns", "http-equiv",
		"accept-charset":
		return true
	}
	return strings.HasPrefix(key, "on") || strings.HasPrefix(key, "xmlns:")
}

func isAddressAttribute(key string) bool {
	switch key {
	case "href", "src", "srcset", "data", "poster", "background", "cite":
		return true
	}
	return false
}

// addressKind says what an element's address attribute is for. Any other such attribute is dropped.
func addressKind(name, key string) (Kind, bool) {
	switch key {
	case "href":
		switch name {
		case "a", "area":
			return Link, true
		case "image", "feimage":
			return Picture, true
		case "use":
			return Sprite, true
		}
	case "src":
		switch name {
		case "img", "input":
			return Picture, true
		case "audio", "video", "source", "track":
			return Media, true
		case "iframe", "frame":
			return Frame, true
		case "embed":
			return Embed, true
		}
	case "srcset":
		return Picture, name == "img" || name == "source"
	case "data":
		return Embed, name == "object"
	case "poster":
		return Picture, name == "video"
	case "background":
		switch name {
		case "body", "table", "thead", "tbody", "tfoot", "tr", "td", "th":
			return Picture, true
		}
	}
	return 0, false
}

// isPaintAttribute reports SVG's attributes whose value is CSS that may hold url().
func isPaintAttribute(key string) bool {
	switch key {
	case "fill", "stroke", "filter", "mask", "clip-path", "cursor", "marker", "marker-start", "marker-mid", "marker-end":
		return true
	}
	return false
}

// isHandOffScheme reports schemes that a click hands to a mail, telephone or similar program.
func isHandOffScheme(scheme string) bool {
	switch scheme {
	case "mailto", "tel", "sms", "ftp", "ftps", "magnet", "irc", "ircs", "xmpp", "matrix", "news", "geo", "webcal",
		"gemini", "gopher":
		return true
	}
	return false
}

// isPlainName reports whether a lower-case name can be written as it is.
func isPlainName(name string, allowColon bool) bool {
	for i := range len(name) {
		switch c := name[i]; {
		case c >= 'a' && c <= 'z', c == '_':
		case i > 0 && (c >= '0' && c <= '9' || c == '-' || c == '.' || c == ':' && allowColon):
		default:
			return false
		}
	}
	return name != ""
}

// lower folds ASCII letters alone, as browsers do for names.
func lower(name string) string {
	for i := range len(name) {
		if c := name[i]; c >= 'A' && c <= 'Z' {
			folded := []byte(name)
			for j, c := range folded {
				if c >= 'A' && c <= 'Z' {
					folded[j] = c | 0x20
				}
			}
			return string(folded)
		}
	}
	return name
}
