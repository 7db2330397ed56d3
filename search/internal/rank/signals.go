package rank

// A signal is one measure, mostly from 0 to 1, of how well a page or section answers a query.
// "Cover" is the share of the query that some text has, rare words counting for more.
// "Fit" is high when that text also has little else. "Literal" is the whole query, letter for letter.
type signal int

// The signals of a page, and then of a section.
const (
	titleCover signal = iota
	titleFit
	addressCover
	addressFit
	pageFrequency // BM25
	proseCover    // outside links
	exactCover    // as typed, not by stem, part or prefix
	pagePairs     // neighbouring words of the query that are side by side somewhere
	capitals      // how often a query with capitals is literal
	earliness     // how near the top all the words first share a line
	pageLength
	linkShare
	isFile

	headingFit
	definitionFit
	nameFit
	keyFit
	stressedFit
	labelCover
	labelInContext // the cover of its labels together with the page's title and address
	labelLiteral
	sectionCover
	sectionFrequency
	lineCover
	nearness
	lineSequence // the words in order, side by side
	lineLiteral
	lineCapitals

	signalCount
)

type signals [signalCount]float64

func (s *signals) raise(which signal, value float64) { s[which] = max(s[which], value) }

// score weighs the signals. docs/performance.md says how the weights were chosen.
func (s *signals) score() (sum float64) {
	weights := signals{
		titleCover: 0.8, titleFit: 2.2, addressCover: 0.2, addressFit: 0.5,
		pageFrequency: 3, proseCover: 1.1, exactCover: 1.2, pagePairs: 0.6, capitals: 0.5, earliness: 0.8,
		pageLength: 0.15, linkShare: -1.4, isFile: -2,

		headingFit: 2.2, definitionFit: 1.9, nameFit: 1, keyFit: 1.2, stressedFit: 1.1,
		labelCover: 0.3, labelInContext: 0.6, labelLiteral: 1,
		sectionCover: 0.7, sectionFrequency: 1, lineCover: 1.3, nearness: 1, lineSequence: 0.2, lineLiteral: 0.7, lineCapitals: 0.3,
	}
	for i, value := range s {
		sum += weights[i] * value
	}
	return sum
}
