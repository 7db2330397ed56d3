package export

// CheckFolder says, before a site is even saved, whether its folder export would be refused. It changes nothing.
func CheckFolder(path, site string) error {
	d, err := openDestination(path, site, "")
	if err != nil {
		return writeFailure(path, err)
	}
	d.close(false)
	return nil
}
