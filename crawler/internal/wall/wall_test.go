package wall

import (
	"cmp"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestWallsAreToldFromContent(t *testing.T) {
	const box = `<form method=post><input name=user><input type=password name=pw><button>Go</button></form>`
	article := strings.Repeat("<p>The hedge is laid in winter, when the sap is down and the stems bend without breaking.", 8)
	for name, c := range map[string]struct {
		page, movedTo string
		want          Kind
	}{
		"a sum":                          {page: `<title>Hedges</title><p>Please prove you are human. What is 3 + 4?<form><input name=answer></form>`, want: BotCheck},
		"a service's widget":             {page: `<h1>Hold on</h1><form method=post><div class="h-captcha"></div></form>`, want: BotCheck},
		"a button":                       {page: `<h1>One more step</h1><button>I am not a robot</button>`, want: BotCheck},
		"an unknown language":            {page: `<p>Syötä merkit<form><img src=/x.png><input name=c id=captcha></form>`, movedTo: "/guard/challenge", want: BotCheck},
		"an article on checks":           {page: `<h1>Are you a robot?</h1>` + article + `<button>Menu</button><form><input type=search></form>`},
		"a contact form":                 {page: `<h1>Write to us</h1><form><textarea></textarea><p>Type the characters shown<input name=captcha></form>`},
		"a short post":                   {page: `<p>I am not a robot, whatever the bank says.<a href=/>Home</a>`},
		"a plea":                         {page: `<title>Hedges</title><p>This part is for members only.` + box, want: SignIn},
		"a titled form":                  {page: `<title>Hedge club | Sign in</title>` + box, want: SignIn},
		"an address first":               {page: `<h1>Log in</h1><p>Please log in to see this.<form><input type=email></form>`, want: SignIn},
		"a form after a redirect":        {page: `<h1>Kirjaudu</h1>` + box, movedTo: "/ovi", want: SignIn},
		"a form in the margin":           {page: `<title>Hedges</title><h1>Laying</h1><p>Use a billhook.<aside><h2>Log in</h2>` + box + `</aside>`},
		"a guest's thread":               {page: `<title>Billhooks</title>` + box + `<p>Which pattern?<p>You must be logged in to reply.`},
		"a manual on signing in":         {page: `<h1>Signing in to the router</h1>` + article + box},
		"a consent page":                 {page: `<h1>Before you continue</h1><p>We use cookies.<a href=/no>Only necessary</a>`, want: Consent},
		"one known by address":           {page: `<h1>Hedge News</h1><p>May we use cookies?<button>Agree</button>`, movedTo: "/consent/ask", want: Consent},
		"one known by its words":         {page: `<h2>A question</h2><p>May we store cookies to show you offers?<button>Allow</button>`, movedTo: "/ask", want: Consent},
		"a moved page with a banner":     {page: `<p>The hedge is laid in winter, when the sap is down.<p>We use cookies.<button>Accept</button>`, movedTo: "/page/"},
		"a note on banners":              {page: `<h1>Designing for privacy</h1><p>A good cookie notice looks like this.<button>Accept</button><button>Decline</button>`},
		"an article with a wall's title": {page: `<article><h1>We use cookies</h1><p>So says every site.<button>Accept</button></article>`},
		"a banner":                       {page: `<h1>Oat cookies</h1>` + article + `<p>We use cookies.<button>Accept</button><button>Reject</button>`},
	} {
		root, err := html.Parse(strings.NewReader(c.page))
		if err != nil {
			t.Fatal(err)
		}
		if got := Of(root, "http://site.test/page", "http://site.test"+cmp.Or(c.movedTo, "/page")); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
