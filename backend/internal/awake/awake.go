// Package awake keeps the computer from falling asleep by itself. The screen may still turn off.
package awake

// Hold lasts until release is called or the program ends. Where the system has no way to ask, it does nothing.
func Hold() (release func()) { return hold() }
