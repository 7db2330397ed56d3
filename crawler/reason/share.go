package reason

// Why sharing does not start.
const (
	ShareSignedIn   Code = "share_signed_in"
	ShareNothing    Code = "share_nothing"
	ShareNoNetwork  Code = "share_no_network"
	ShareBadAddress Code = "share_bad_address"
	ShareAlready    Code = "share_already"
)

// The words of the pages that guests see.
const (
	ShareAskCode       Code = "share_ask_code"
	ShareCode          Code = "share_code"
	ShareOpen          Code = "share_open"
	ShareWrongCode     Code = "share_wrong_code"
	ShareWait          Code = "share_wait"
	ShareWithdrawn     Code = "share_withdrawn"
	ShareFailed        Code = "share_failed"
	ShareNotHeld       Code = "share_not_held"
	ShareNeedsInternet Code = "share_needs_internet"
	ShareSites         Code = "share_sites"
	ShareStartPage     Code = "share_start_page"
	ShareContents      Code = "share_contents"
	ShareArranging     Code = "share_arranging"
	ShareOtherPages    Code = "share_other_pages"
	SharePartsOf       Code = "share_parts_of"
	ShareMore          Code = "share_more"
	ShareSearch        Code = "share_search"
	ShareSearchSite    Code = "share_search_site"
	ShareSearchAll     Code = "share_search_all"
	ShareFound         Code = "share_found"
	ShareNoneFound     Code = "share_none_found"
	ShareReadingView   Code = "share_reading_view"
	ShareAsSaved       Code = "share_as_saved"
	ShareDownload      Code = "share_download"
	ShareEPUB          Code = "share_epub"
	ShareZip           Code = "share_zip"
	ShareZIM           Code = "share_zim"
	SharePreparing     Code = "share_preparing"
)
