package catalog

const mostAliasHops = 12

// FollowAliases returns the key at the end of a chain of redirects and merges, or "" if the chain has no end.
// sameAs gives the next key, or "" for an address that is no alias. Its last call is with the key returned.
func FollowAliases(key string, sameAs func(key string) string) string {
	for range mostAliasHops {
		next := sameAs(key)
		if next == "" {
			return key
		}
		key = next
	}
	return ""
}
