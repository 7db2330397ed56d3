package library

// History is the earlier versions of sites and pages.
type History struct{ *registry }
