package reason

// The person's computer.
const (
	Quarantined      Code = "quarantined"
	LibraryOnNetwork Code = "library_on_network"
	FileNotSaved     Code = "file_not_saved"
	FileNotHeld      Code = "file_not_held"
)
