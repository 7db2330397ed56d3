package reason

// ExportOnlyContent is a note on a book, which has no use for a site's listings.
const ExportOnlyContent Code = "export_only_content"
