package sysproxy

import (
	"net/url"
	"testing"
)

func expect(t *testing.T, choose Func, proxies map[string]string) {
	t.Helper()
	for address, want := range proxies {
		parsed, _ := url.Parse(address)
		proxy, err := choose(parsed)
		got := ""
		if proxy != nil {
			got = proxy.String()
		}
		if err != nil || got != want {
			t.Errorf("%s goes through %q (%v), want %q", address, got, err, want)
		}
	}
}

func TestEnvironment(t *testing.T) {
	for name, value := range map[string]string{"HTTPS_PROXY": "proxy.test:3128", "HTTP_PROXY": "", "http_proxy": "", "ALL_PROXY": "socks5://socks.test:1080", "NO_PROXY": ".corp.test"} {
		t.Setenv(name, value)
	}
	expect(t, New(), map[string]string{
		"https://a.test/": "http://proxy.test:3128", "http://a.test/": "socks5://socks.test:1080", "https://wiki.corp.test/": "", "http://127.0.0.1:8000/": "",
	})
}

func TestWindowsSettings(t *testing.T) {
	expect(t, parseWindows("127.0.0.1:7890", "localhost;192.168.*;*.Corp.test;<local>").proxyFunc(), map[string]string{
		"https://a.test/": "http://127.0.0.1:7890", "http://192.168.1.4/": "", "http://wiki.corp.test/": "", "http://intranet/": "",
	})
	expect(t, parseWindows("http=plain.test:80;socks=socks.test:1080", "").proxyFunc(), map[string]string{
		"http://intranet/": "http://plain.test:80", "https://a.test/": "socks5://socks.test:1080",
	})
}

func TestMacSettings(t *testing.T) {
	expect(t, parseMac(`<dictionary> {
  ExceptionsList : <array> {
    0 : *.local
    1 : 10.0.0.0/8
  }
  HTTPEnable : 0
  HTTPPort : 80
  HTTPProxy : off.test
  HTTPSEnable : 1
  HTTPSPort : 8443
  HTTPSProxy : proxy.test
  __SCOPED__ : <dictionary> {
    en1 : <dictionary> {
      HTTPEnable : 1
    }
  }
}
`).proxyFunc(), map[string]string{
		"https://a.test/": "http://proxy.test:8443", "http://a.test/": "", "https://nas.local/": "", "https://10.2.3.4/": "",
	})
}
