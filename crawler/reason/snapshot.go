package reason

// ExportLostLeftOut is a note on an export from a library that has lost some of the site's files.
const ExportLostLeftOut Code = "export_lost_left_out"
