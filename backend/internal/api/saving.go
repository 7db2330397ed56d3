package api

import (
	"context"

	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// AddressRequest names an address as a person typed it.
type AddressRequest struct {
	Address string `json:"address" maxLength:"16384"`
}

// SignInRequest opens a window to sign in with.
type SignInRequest struct {
	AddressRequest
	Browser string `json:"browser,omitempty"`
	Proxy   string `json:"proxy,omitempty"`
}

// CookiesRequest offers a file of cookies for a site.
type CookiesRequest struct {
	AddressRequest
	Cookies string `json:"cookies"`
}

func (r *routes) saving() {
	handle(r, "POST /api/sites", "saveSite", func(ctx context.Context, in *struct{ Body library.SaveRequest }) (Site, error) {
		id, restored, err := r.Library.Saves.Save(ctx, in.Body)
		site, err := r.site(ctx, id, err)
		site.Restored = restored
		return site, err
	})

	handleSite(r, "POST /api/sites/{site}/pause", "pauseSite", func(ctx context.Context, site *library.Site, _ *SitePath) (Site, error) {
		r.Library.Saves.Pause(site)
		return r.site(ctx, site.ID, nil)
	})

	handleSite(r, "POST /api/sites/{site}/resume", "resumeSite", func(ctx context.Context, site *library.Site, _ *SitePath) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.Resume(ctx, site))
	})

	handleSite(r, "POST /api/sites/{site}/cancel", "cancelSite", func(ctx context.Context, site *library.Site, _ *SitePath) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.Cancel(ctx, site))
	})

	handleSite(r, "POST /api/sites/{site}/update", "updateSite", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Proxy  string `query:"proxy" doc:"In place of the setting"`
		Accept bool   `query:"accept" doc:"Apply an update that stopped with site_taken_over"`
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.UpdateThrough(ctx, site, in.Accept, in.Proxy))
	})

	handleSite(r, "POST /api/sites/{site}/retry", "retrySite", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Code string `query:"code" doc:"Only what is missing for this reason"`
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.Retry(ctx, site, reason.Code(in.Code)))
	})

	handleSite(r, "POST /api/sites/{site}/pages", "savePage", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body AddressRequest
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.SaveAnyway(ctx, site, in.Body.Address))
	})

	r.sessions()
	r.previews()
}

func (r *routes) sessions() {
	handle(r, "POST /api/sign-in", "openSignIn", func(_ context.Context, in *struct{ Body SignInRequest }) (None, error) {
		return None{}, r.Library.SignIns.Open(in.Body.Address, in.Body.Browser, in.Body.Proxy)
	})

	handle(r, "POST /api/sign-in/done", "finishSignIn", func(ctx context.Context, _ *None) (None, error) {
		return None{}, r.Library.SignIns.Finish(ctx)
	})

	handle(r, "POST /api/sign-in/cookies", "checkCookies", func(_ context.Context, in *struct{ Body CookiesRequest }) (None, error) {
		return None{}, library.CheckCookies(in.Body.Address, in.Body.Cookies)
	})

	handle(r, "DELETE /api/sign-in", "cancelSignIn", func(context.Context, *None) (None, error) {
		r.Library.SignIns.Cancel()
		return None{}, nil
	})

	handleSite(r, "PUT /api/sites/{site}/session", "setSession", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body library.Credentials
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.SignIns.SetCredentials(ctx, site, in.Body))
	})

	handleSite(r, "DELETE /api/sites/{site}/session", "forgetSession", func(ctx context.Context, site *library.Site, _ *SitePath) (Site, error) {
		return r.site(ctx, site.ID, r.Library.SignIns.SignOut(ctx, site.ID))
	})
}
