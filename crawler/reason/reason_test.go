package reason

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sitekeep/crawler/wording"
)

func TestCodesAndMessagesAgree(t *testing.T) {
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
	var english []struct{ Messages map[Code]any }
	if err := json.Unmarshal([]byte(wording.ForScripts(wording.Reasons, "en")), &english); err != nil {
		t.Fatal(err)
	}
	for code := range declared {
		if english[0].Messages[code] == nil {
			t.Errorf("%s has no message", code)
		}
	}
	for code := range english[0].Messages {
		if plain, _, _ := strings.Cut(string(code), "."); !declared[Code(plain)] {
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
