package reason

// Reasons about a site's versions.
const (
	NoSuchVersion Code = "no_such_version"
	NothingToUndo Code = "nothing_to_undo"
	UpdateInHand  Code = "update_in_hand"
	NotHeldBack   Code = "not_held_back"
	SiteRemoved   Code = "site_removed"
)
