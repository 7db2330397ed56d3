package reason

// Why an export was refused or failed, and notes on one that was made.
const (
	CopyUnreadable      Code = "copy_unreadable"
	ExportEmpty         Code = "export_empty"
	ExportNoSection     Code = "export_no_section"
	ExportNoFormat      Code = "export_no_format"
	ExportNoDestination Code = "export_no_destination"
	ExportNotAFolder    Code = "export_not_a_folder"
	ExportFolderTaken   Code = "export_folder_taken"
	ExportOfAnotherSite Code = "export_of_another_site"
	ExportListDamaged   Code = "export_list_damaged"
	ExportFileInTheWay  Code = "export_file_in_the_way"
	ExportInProgress    Code = "export_in_progress"
	ExportReadOnly      Code = "export_read_only"
	ExportNoRoom        Code = "export_no_room"
	ExportDiskFull      Code = "export_disk_full"
	ExportFailed        Code = "export_failed"
	ExportPartial       Code = "export_partial"
	ExportEditsKept     Code = "export_edits_kept"
)
