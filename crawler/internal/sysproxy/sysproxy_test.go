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
	expect(t, New().For, map[string]string{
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

func TestGnomeSettings(t *testing.T) {
	const rest = `
org.gnome.system.proxy autoconfig-url 'http://wpad.test/proxy.pac'
org.gnome.system.proxy ignore-hosts ['localhost', '*.corp.test']
org.gnome.system.proxy.http host 'proxy.test'
org.gnome.system.proxy.http port 8080
org.gnome.system.proxy.https host ''
`
	expect(t, parseGnome("org.gnome.system.proxy mode 'manual'"+rest).proxyFunc(), map[string]string{
		"http://a.test/": "http://proxy.test:8080", "https://a.test/": "", "http://wiki.corp.test/": "",
	})
	if got := parseGnome("org.gnome.system.proxy mode 'auto'" + rest); got.script != "http://wpad.test/proxy.pac" || got.http != "" {
		t.Errorf("with a script: %+v", got)
	}
}

func TestAProxyAsAPersonWritesIt(t *testing.T) {
	for text, want := range map[string]string{
		" 127.0.0.1:7890\n": "http://127.0.0.1:7890", "SOCKS://me:pw@proxy.test": "socks5://me:pw@proxy.test",
		"ftp://proxy.test": "", "http://wpad.test/proxy.pac": "", "proxy.test:99999": "", "my proxy": "",
	} {
		if got, err := Parse(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("Parse(%q) = %v, %v", text, got, err)
		}
	}
}
