package reason

// Why a format other than the folder, or an import, was refused, and notes on one that was made.
const (
	ExportIsAFolder      Code = "export_is_a_folder"
	ExportFileTaken      Code = "export_file_taken"
	ExportTooBigForDrive Code = "export_too_big_for_drive"
	ExportTooBigForHTML  Code = "export_too_big_for_html"
	ExportHeavyForMail   Code = "export_heavy_for_mail"
	ExportNoPages        Code = "export_no_pages"
	ExportWrongOption    Code = "export_wrong_option"
	ExportNoSuchType     Code = "export_no_such_type"
	ExportNoTypes        Code = "export_no_types"
	ExportFieldsLacking  Code = "export_fields_lacking"
	ExportCellsCut       Code = "export_cells_cut"
	ExportPicturesLeft   Code = "export_pictures_left"
	ExportNoOriginals    Code = "export_no_originals"
	ExportSessionPages   Code = "export_session_pages"
	ExportSignedIn       Code = "export_signed_in"

	AppBaseUnreadable Code = "app_base_unreadable"
	AppBaseForeign    Code = "app_base_foreign"
	AppNeedsLibraries Code = "app_needs_libraries"
	AppUnsigned       Code = "app_unsigned"
	AppDamaged        Code = "app_damaged"
	AppCannotUnpack   Code = "app_cannot_unpack"
	AppOnlyReads      Code = "app_only_reads"

	ImportUnreadable  Code = "import_unreadable"
	ImportNotAnExport Code = "import_not_an_export"
	ImportTooNew      Code = "import_too_new"
	ImportListDamaged Code = "import_list_damaged"
	ImportFileDamaged Code = "import_file_damaged"
	ImportUnsafe      Code = "import_unsafe"
	ImportTooLarge    Code = "import_too_large"
	ImportNoRoom      Code = "import_no_room"
	ImportSiteExists  Code = "import_site_exists"
	ImportedPartial   Code = "imported_partial"
)
