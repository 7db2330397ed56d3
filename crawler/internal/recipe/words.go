package recipe

import "sync"

// A Vocabulary is the files of data/words, one for each language, taken together: a site's language is often
// not the one that it declares. und.json holds signs that belong to none.
type Vocabulary struct {
	// Actions are by the name of the rule that keeps them from being followed.
	Actions     map[string]Action
	InAddresses AddressWords
	// Search is how the word begins.
	Search List
	// Dates are the names of days and months or, in scripts without spaces, the signs that they are made of.
	Dates List
	// Ages are regular expressions for how long ago something was posted.
	Ages List
	// Notices are phrases of a page that stands in for content: an error, maintenance, a sale, a plea to sign in or pay.
	Notices List
	// Faults are phrases by which a program's error message is known without a held page to compare.
	Faults List
	// Patterns are for the page scripts, as in Rules. "harmful" adds to the labels of harmful actions, and "mild"
	// is harmful too, but common in headings, as in "Where to buy".
	Patterns map[string]List
}

// An Action is how one kind of action is written.
type Action struct {
	// Verbs are as addresses write them, without separators.
	Verbs List
	// Labels could also be an article's title; Commands could not.
	Labels, Commands List
}

// AddressWords are words in paths and queries.
type AddressWords struct {
	Nouns           List // may stand beside a verb
	Commands        List // actions of no particular kind
	CommandsOrPages List // are also what a plain site calls its pages
	Reactions       List // to a post
	ArticleFolders  List
	SignIn          List
	Carts           List
	CartVerbs       List
	Downloads       List

	ActionParameters List
	PageParameters   List

	SpecialNamespaces List // a wiki's tools
	SpecialLists      List // those of them that list articles
}

// Words returns the words of every language. Callers must not change them.
var Words = sync.OnceValue(func() *Vocabulary {
	all := &Vocabulary{}
	actions, patterns := map[string]Action{}, map[string]List{}
	for _, name := range filesIn("data/words") {
		all.Actions, all.Patterns = nil, nil
		read(name, all)
		for rule, more := range all.Actions {
			known := actions[rule]
			actions[rule] = Action{append(known.Verbs, more.Verbs...), append(known.Labels, more.Labels...), append(known.Commands, more.Commands...)}
		}
		for name, more := range all.Patterns {
			patterns[name] = append(patterns[name], more...)
		}
	}
	all.Actions, all.Patterns = actions, patterns
	return all
})
