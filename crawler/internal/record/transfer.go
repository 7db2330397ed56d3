package record

import "time"

// A Transfer is how far the large downloads in hand have got, all together.
type Transfer struct {
	Files       int
	Largest     string // its address
	Done, Total int64
	Left        time.Duration // 0 until it can be told
}
