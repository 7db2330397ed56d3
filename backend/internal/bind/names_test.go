package bind

import (
	"math/rand/v2"
	"path"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"sitekeep/crawler/weburl"
)

func nameAll(t *testing.T, refs []string) []string {
	t.Helper()
	names := newNamer("site.test")
	var paths []string
	for i, ref := range refs {
		address, err := weburl.Resolve("https://site.test/", "/."+ref)
		if err != nil {
			t.Fatal(err)
		}
		file := &File{Type: []string{PageType, "image/png"}[i%2]}
		paths = append(paths, names.name(address, "", func(own string) (bool, string) { return (&Site{}).extension(file, own) }))
	}
	return paths
}

func checkNames(t *testing.T, refs []string) {
	t.Helper()
	illegal := regexp.MustCompile(`(?i)[<>:"\\|?*\x00-\x1f]|[. ](/|$)|(^|/)(\.|/|(con|prn|aux|nul|com[0-9¹²³]|lpt\d) *(\.|/|$))|^sitekeep-`)
	same := func(name string) string { return strings.ToLower(strings.ToUpper(norm.NFD.String(name))) }
	files, folders := map[string]string{IndexName: "the start"}, map[string]string{}
	paths := nameAll(t, refs)
	for i, name := range paths {
		if illegal.MatchString(name) || len(utf16.Encode([]rune(name))) >= 200 {
			t.Fatalf("%q is named %q", refs[i], name)
		}
		if other, taken := files[same(name)]; taken || folders[same(name)] != "" {
			t.Fatalf("%q shares %q with %q", refs[i], name, other)
		}
		files[same(name)] = refs[i]
		for part := name; part != "."; part = path.Dir(part) {
			if len(path.Base(part)) > 255 {
				t.Fatalf("%q is too long a name", path.Base(part))
			}
			if part == name {
				continue
			}
			if spelt := folders[same(part)]; files[same(part)] != "" || spelt != "" && spelt != part {
				t.Fatalf("the folder %q clashes", part)
			}
			folders[same(part)] = part
		}
	}
	for i, name := range nameAll(t, refs[:len(refs)/2]) {
		if name != paths[i] {
			t.Fatalf("later addresses renamed %q to %q", name, paths[i])
		}
	}
}

func TestNamesAreLegalDistinctAndStable(t *testing.T) {
	pieces := append(strings.Fields(`/ / / / a A . .. .html .png .HTML index con AUX COM¹ nul. %20 %2F %5C %00 %FF : * ? = & #/ é e%CC%81 ß ſ s K
		%E2%84%AA %E2%80%8D %E2%80%AE ~1 sitekeep- Sitekeep`), strings.Repeat("长", 45), strings.Repeat("😀", 35), strings.Repeat("deep/", 30))
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		refs := make([]string, 500)
		for i := range refs {
			refs[i] = "/"
			for range random.IntN(7) {
				refs[i] += pieces[random.IntN(len(pieces))]
			}
		}
		checkNames(t, refs)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("a.png a.png/b A.PNG/b CON.%20 é e%CC%81 #/a?b")
	f.Fuzz(func(t *testing.T, list string) {
		var refs []string
		for ref := range strings.FieldsSeq(list) {
			refs = append(refs, "/"+ref)
		}
		checkNames(t, refs)
	})
}
