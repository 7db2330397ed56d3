package reason

// Reasons about a library that is damaged, away or read-only.
const (
	CatalogLost          Code = "catalog_lost"
	CatalogBehind        Code = "catalog_behind"
	CatalogRestored      Code = "catalog_restored"
	CatalogStartedAnew   Code = "catalog_started_anew"
	StrayFiles           Code = "stray_files"
	LibraryGone          Code = "library_gone"
	LibraryReadOnly      Code = "library_read_only"
	LibraryUnreadable    Code = "library_unreadable"
	LibraryOpenElsewhere Code = "library_open_elsewhere"
)
