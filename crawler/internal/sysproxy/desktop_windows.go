package sysproxy

import "golang.org/x/sys/windows/registry"

func desktop() settings {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Internet Settings`, registry.QUERY_VALUE)
	if err != nil {
		return settings{}
	}
	defer key.Close()
	// A value that is missing reads as its zero, which means no proxy.
	script, _, _ := key.GetStringValue("AutoConfigURL")
	if enabled, _, _ := key.GetIntegerValue("ProxyEnable"); enabled == 0 {
		return settings{script: script}
	}
	server, _, _ := key.GetStringValue("ProxyServer")
	override, _, _ := key.GetStringValue("ProxyOverride")
	return parseWindows(server, override)
}
