package reason

// Why a new capture was held back.
const (
	HeldBackText     Code = "held_back_text"
	HeldBackNotice   Code = "held_back_notice"
	HeldBackCutShort Code = "held_back_cut_short"
	HeldBackUnbuilt  Code = "held_back_unbuilt"
	HeldBackStyles   Code = "held_back_styles"
	HeldBackPictures Code = "held_back_pictures"
	HeldBackFile     Code = "held_back_file"
	HeldBackUnlike   Code = "held_back_unlike"
)

// Other things that a visit finds.
const (
	PageLeadsAway Code = "page_leads_away"
	ScriptFailed  Code = "script_failed"
	RepeatsOthers Code = "repeats_others"
	BeyondAsked   Code = "beyond_asked"
	NotForMember  Code = "not_for_member"
	VisitCrashed  Code = "visit_crashed"

	ErrorInItsPlace Code = "error_in_its_place"
	BreaksOff       Code = "breaks_off"
)
