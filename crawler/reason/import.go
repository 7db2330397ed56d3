package reason

// Why an import was refused, and what an imported copy lacks.
const (
	ImportArchiveDamaged Code = "import_archive_damaged"
	ImportSiteBusy       Code = "import_site_busy"
	NotInImport          Code = "not_in_import"
)
