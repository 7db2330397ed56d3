package catalog

import "context"

// HoldsSignedIn reports whether any copy that a reader of the site sees was made while signed in.
func (c *Catalog) HoldsSignedIn(ctx context.Context, site string) (holds bool, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1"+fromCurrent+"AND instr(c.header, ?2))", site, SignedInHeader).Scan(&holds)
	return holds, err
}
