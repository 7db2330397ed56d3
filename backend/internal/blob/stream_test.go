package blob

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/iotest"
)

func counting(size int) []byte {
	var content []byte
	for n := 0; len(content) < size; n++ {
		content = strconv.AppendInt(content, int64(n), 10)
	}
	return content[:size]
}

func TestAnyPartOfAFileCanBeReadHoweverItWasPut(t *testing.T) {
	for _, size := range []int{100, mostInMemory, 3 * mostInMemory} {
		for _, streamed := range []bool{true, false} {
			store, content := newStore(t), counting(size)
			if streamed {
				hash, n, err := store.NewWriter().PutStream(bytes.NewReader(content), "text/csv")
				if err != nil || hash != Hash(content) || n != int64(size) {
					t.Fatalf("%d bytes: got %s, %d, %v", size, hash, n, err)
				}
			} else {
				put(t, store, string(content), "text/csv")
			}
			file, err := store.Reader(Hash(content))
			if err = errors.Join(err, store.Check(Hash(content))); err != nil {
				t.Fatal(err)
			}
			for _, fromEnd := range []int{10, size, size / 2} {
				at, _ := file.Seek(int64(-fromEnd), io.SeekEnd)
				if rest, err := io.ReadAll(file); err != nil || at != int64(size-fromEnd) || !bytes.Equal(rest, content[at:]) {
					t.Errorf("%d bytes, streamed %t: the last %d came back as %d, %v", size, streamed, fromEnd, len(rest), err)
				}
			}
			_ = file.Close()
		}
	}
}

func TestAStreamThatBreaksOffLeavesNothing(t *testing.T) {
	store := newStore(t)
	broken := io.MultiReader(bytes.NewReader(counting(2*mostInMemory)), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, _, err := store.NewWriter().PutStream(broken, ""); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	if left, _ := filepath.Glob(filepath.Join(store.dir, "*", "*")); len(left) > 0 {
		t.Errorf("left: %v", left)
	}
}

func TestALargeCompressedFileThatIsCutShortIsDamaged(t *testing.T) {
	store := newStore(t)
	hash := put(t, store, string(counting(2*mostInMemory)), "text/plain")
	path, _ := store.path(hash)
	if err := os.Truncate(path+packedSuffix, 5000); err != nil {
		t.Fatal(err)
	}
	if err := store.Check(hash); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestSweepSparesStoredFilesThatAWriterWasToldToHold(t *testing.T) {
	store := newStore(t)
	hash := put(t, store, "in use", "text/plain")
	store.NewWriter().Hold(hash)
	if err := errors.Join(store.Sweep(store.List), store.Check(hash)); err != nil {
		t.Error(err)
	}
}
