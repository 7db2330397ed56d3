package chrome

import (
	"os"
	"strings"
)

// The size of the window in which pages are laid out.
const (
	Width  = 1280
	Height = 800
)

func flags(options Options, profile string) []string {
	all := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + profile,
		"--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen",
		"--password-store=basic", "--use-mock-keychain", "--no-startup-window",
		// Without these, Edge and Chrome on Windows may start themselves anew, and the new process has no pipe.
		"--edge-skip-compat-layer-relaunch", "--do-not-de-elevate",
		// The browser's own traffic.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-default-apps",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-domain-reliability",
		"--disable-client-side-phishing-detection", "--disable-breakpad", "--disable-crash-reporter", "--no-pings",
		"--metrics-recording-only", "--disable-field-trial-config", "--no-service-autorun",
		// What a proxy would not carry.
		"--disable-quic", "--proxy-bypass-list=<-loopback>",
		"--webrtc-ip-handling-policy=disable_non_proxied_udp", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	}
	unwanted := []string{
		"Translate", "MediaRouter", "DialMediaRouteProvider", "OptimizationHints", "AutofillServerCommunication",
		"NetworkTimeServiceQuerying", "CertificateTransparencyComponentUpdater", "InterestFeedContentSuggestions",
		"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PreconnectToSearch", "AimEnabled", "WebRtcHideLocalIpsWithMdns",
		"MacAppCodeSignClone", // a copy of the whole application, which a browser that is killed leaves behind
	}
	if options.Proxy != "" {
		all = append(all, "--proxy-server=http://"+options.Proxy, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
		// A person drives this window, though the pipe alone would mark it as automated. The second flag spares them a warning about the first.
		all = append(all, "--disable-blink-features=AutomationControlled", "--test-type")
	} else {
		all = append(all, headlessFlags()...)
		unwanted = append(unwanted, costlyFeatures()...)
	}
	if options.UserAgent != "" {
		all = append(all, "--user-agent="+options.UserAgent)
	}
	if len(options.Languages) > 0 {
		all = append(all, "--accept-lang="+strings.Join(options.Languages, ","))
	}
	if os.Geteuid() == 0 {
		all = append(all, "--no-sandbox") // Chromium refuses to run as root with it
	}
	return append(all, "--disable-features="+strings.Join(unwanted, ","))
}

func headlessFlags() []string {
	return []string{
		"--headless=new", "--hide-scrollbars", "--mute-audio", "--deny-permission-prompts", "--block-new-web-contents",
		// Two dead ends, since a managed computer's policy can replace the proxy.
		"--proxy-server=http://dead-end.invalid:1", "--host-resolver-rules=MAP * ~NOTFOUND",
		// Tabs stay in the background, where they are not painted, yet must run at full speed.
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
		"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-back-forward-cache",
		"--autoplay-policy=user-gesture-required", "--force-color-profile=srgb",
		// A headless browser has no mouse, and pages would take it for a phone.
		"--blink-settings=lazyLoadEnabled=false,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
		"--js-flags=--optimize-for-size",               // halves a tab's memory, for a tenth more time
		"--disable-gpu", "--enable-unsafe-swiftshader", // WebGL without a graphics card
	}
}

// costlyFeatures spend time or memory on each navigation for the sake of a person who is not there.
func costlyFeatures() []string {
	return []string{
		"RenderDocument", "BackForwardCache", "ProactivelySwapBrowsingInstance", "SpareRendererForSitePerProcess",
		"ProcessPerSiteUpToMainFrameThreshold", "PaintHolding", "Prerender2", "IntensiveWakeUpThrottling",
		"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI", "WebUIReloadButton",
		"LensOverlay", "GlobalMediaControls", "AudioServiceOutOfProcess",
	}
}
