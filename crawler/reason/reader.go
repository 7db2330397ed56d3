package reason

// What the reader says in place of a page.
const (
	ReaderNotSaved      Code = "reader_not_saved"
	ReaderOutsideCopy   Code = "reader_outside_copy"
	ReaderNotYet        Code = "reader_not_yet"
	ReaderVersionGone   Code = "reader_version_gone"
	ReaderCannotShow    Code = "reader_cannot_show"
	ReaderOtherProgram  Code = "reader_other_program"
	ReaderSaveFile      Code = "reader_save_file"
	ReaderPDFUnreadable Code = "reader_pdf_unreadable"
)

// NoSuchMark refuses a note for a highlight that has been removed.
const NoSuchMark Code = "no_such_mark"
