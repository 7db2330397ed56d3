package chrome

import (
	"bufio"
	"fmt"
	"os"
	"sync"
	"time"
)

const sendLimit = 30 * time.Second

// A pipe carries DevTools messages, each ended by a zero byte. Unlike a port, no other program can use it,
// and the browser quits when it closes.
type pipe struct {
	in, out *os.File
	reader  *bufio.Reader
	sending sync.Mutex
}

// newPipe also returns the ends that the browser reads and writes.
func newPipe() (p *pipe, reads, writes *os.File, err error) {
	reads, out, err := os.Pipe()
	if err != nil {
		return nil, nil, nil, err
	}
	in, writes, err := os.Pipe()
	if err != nil {
		closeAll(reads, out)
		return nil, nil, nil, err
	}
	return &pipe{in: in, out: out, reader: bufio.NewReaderSize(in, 64<<10)}, reads, writes, nil
}

func (p *pipe) Send(message []byte) error {
	p.sending.Lock()
	defer p.sending.Unlock()
	_ = p.out.SetWriteDeadline(time.Now().Add(sendLimit)) // Windows has no deadlines on pipes
	if _, err := p.out.Write(append(message, 0)); err != nil {
		p.close() // half a message cannot be taken back
		return fmt.Errorf("%w: %w", ErrGone, err)
	}
	return nil
}

func (p *pipe) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrGone, err)
	}
	return message[:len(message)-1], nil
}

func (p *pipe) close() { closeAll(p.out, p.in) }

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // nothing is buffered, and some are closed already
	}
}
