//go:build !windows && !darwin

package sysproxy

// desktop is empty here, where desktops pass their proxy on in the environment.
func desktop() settings { return settings{} }
