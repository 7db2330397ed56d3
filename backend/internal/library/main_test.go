package library

import (
	"log/slog"
	"os"
	"testing"

	"github.com/zalando/go-keyring"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	keyring.MockInit()
	os.Exit(m.Run())
}
