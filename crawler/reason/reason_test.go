package reason

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryCodeHasBothLanguagesWithTheSameValues(t *testing.T) {
	declared := map[Code]bool{}
	sources, _ := filepath.Glob("*.go")
	for _, name := range sources {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`\w+\s+Code = "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
			if declared[Code(match[1])] {
				t.Errorf("%s is declared twice", match[1])
			}
			declared[Code(match[1])] = true
		}
	}
	values := func(text string) []string {
		found := regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1)
		slices.Sort(found)
		return slices.Compact(found)
	}
	for code := range messages() {
		if plain, _, _ := strings.Cut(string(code), "."); declared[Code(plain)] {
			declared[code] = true
		}
	}
	for code := range declared {
		m := messages()[code]
		if m.English == "" || !regexp.MustCompile(`\p{Han}`).MatchString(m.Chinese) {
			t.Errorf("%s lacks a language: %+v", code, m)
		}
		if !slices.Equal(values(m.English), values(m.Chinese)) {
			t.Errorf("%s mentions different values in each language", code)
		}
	}
	for code := range messages() {
		if !declared[code] {
			t.Errorf("%s has a message and no constant", code)
		}
	}
}

func TestAReasonSurvivesWrapping(t *testing.T) {
	err := fmt.Errorf("saving: %w", Unexpected.Wrap(io.ErrShortWrite))
	if !Unexpected.Is(err) || !errors.Is(err, io.ErrShortWrite) {
		t.Fatalf("lost in %v", err)
	}
	if got := Of(err).Text("zh-CN"); got != "出现了问题：short write" {
		t.Errorf("got %q", got)
	}
}

func TestValuesAreNotExpandedAgain(t *testing.T) {
	if got := Unexpected.With("cause", "{other}", "other", "x").Error(); !strings.HasSuffix(got, "{other}") {
		t.Errorf("got %q", got)
	}
}
