package catalog

// Lacks counts a site's addresses that went wrong or were never reached, as its last job left them.
type Lacks struct {
	Failed    int `json:"failed" doc:"Could not be saved"`
	Unchecked int `json:"unchecked" doc:"Saved earlier, but could not be fetched again"`
	Unreached int `json:"unreached"`
}

// countLacks leaves the counts alone while an update is in hand, since readers still see the site as it was.
func (t *transaction) countLacks(site string) {
	t.exec(`UPDATE sites SET lacks = (SELECT json_object(
		'failed', count(*) FILTER (WHERE outcome = 'failed' AND capture = 0),
		'unchecked', count(*) FILTER (WHERE outcome = 'failed' AND capture > 0),
		'unreached', count(*) FILTER (WHERE outcome = 'queued' AND capture = 0 AND same_as = ''))
		FROM addresses WHERE site = ?1) WHERE id = ?1 AND mode = 'save'`, site)
}
