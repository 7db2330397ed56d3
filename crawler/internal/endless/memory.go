package endless

// News is what a page brought that the run had not seen.
type News struct {
	// Any is false only if every run of its text, and every picture, has been seen as it stands.
	// A view of something needs new words or figures, since each labels its subject in its own way.
	Any bool
	// Fresh is true for new words or a table of new figures: more than a server makes up for any address.
	Fresh bool
	// slight is a new figure or two, which may be the page's point, or a clock.
	slight bool
}

const (
	generation      = 200_000
	figuresOfATable = 3
)

// memory holds the digests met most lately, in two generations, so that its size is bounded.
type memory struct {
	young, old map[uint64]struct{}
}

func (m *memory) learn(content Content) News {
	exact, figures, rows, phrases := m.add(content.exact...), m.add(content.figures...), m.add(content.rows...), 0
	for _, p := range content.phrases {
		if unseen := m.add(p.whole, p.withoutEchoes); unseen == 2 || unseen == 1 && p.whole == p.withoutEchoes {
			phrases++
		}
	}
	table := max(figures, rows) >= figuresOfATable
	news := News{Any: exact+rows > 0, Fresh: phrases > 0 || table, slight: figures+rows > 0 && !content.dated}
	if content.isView {
		news.Any = news.Fresh || !content.isRevision && (news.slight || exact+rows > 0 && content.dated)
	}
	return news
}

func (m *memory) add(digests ...uint64) (unseen int) {
	if m.young == nil || len(m.young) >= generation {
		m.young, m.old = map[uint64]struct{}{}, m.young
	}
	for _, digest := range digests {
		if _, known := m.young[digest]; known {
			continue
		}
		if _, known := m.old[digest]; !known {
			unseen++
		}
		m.young[digest] = struct{}{}
	}
	return unseen
}
