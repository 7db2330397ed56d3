package rank

// A signal is one measure, mostly from 0 to 1, of how well a page or section answers a query.
// "Cover" is the share of the query that some text has, rare words counting for more;
// "fit" is high when that text also has little else.
type signal int

const (
	titleCover signal = iota
	titleFit
	addressCover
	addressFit
	pageFrequency // BM25
	proseCover    // words found outside links
	exactCover    // words found as typed, not by stem, part or prefix
	pagePairs     // neighbouring words of the query found side by side
	sequences     // how often the whole query is found in order
	literals      // and with its capitals and punctuation
	pageLength
	linkShare
	isFile

	headingCover
	headingFit
	definitionCover
	definitionFit
	nameCover
	nameFit
	keyCover
	keyFit
	stressedFit
	labelInContext // cover of the section's labels together with the page's title
	labelSequence
	labelLiteral
	sectionCover
	sectionFrequency
	lineCover
	nearness
	lineSequence
	lineLiteral

	signalCount
)

type signals [signalCount]float64

func (s *signals) raise(which signal, value float64) { s[which] = max(s[which], value) }

// score weighs the signals. docs/search.md says how the weights were fitted.
func (s *signals) score() (sum float64) {
	weights := signals{
		titleCover: 1, titleFit: 3, addressCover: 0.5, addressFit: 1, pageFrequency: 3, proseCover: 2, exactCover: 1,
		pagePairs: 1, sequences: 0.5, literals: 0.3, pageLength: 0, linkShare: -3, isFile: -3,
		headingCover: 1, headingFit: 3, definitionCover: 1, definitionFit: 2, nameCover: 0.5, nameFit: 2, keyCover: 0.5, keyFit: 1,
		stressedFit: 1, labelInContext: 1, labelSequence: 1, labelLiteral: 1, sectionCover: 1, sectionFrequency: 1,
		lineCover: 1, nearness: 1, lineSequence: 1, lineLiteral: 0.5,
	}
	for i, value := range s {
		sum += weights[i] * value
	}
	return sum
}
