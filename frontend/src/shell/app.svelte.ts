import { api, attempt, call, Refusal, type Schema, type Site } from "../api/client";
import { readEvents } from "../api/stream";
import { setLanguage } from "../i18n/index.svelte";
import { runCommand } from "./commands.svelte";

type Settings = Schema<"Settings">;

/** What the backend says of the library and itself, kept current by the one event stream. */
class App {
  connection = $state<"opening" | "open" | "lost" | "refused" | "noLibrary">("opening");
  state = $state.raw<Schema<"State">>();
  about = $state.raw<Schema<"About">>();
  #settings = $state.raw<Settings>();
  #saving: Promise<unknown> = Promise.resolve();
  systemIsDark = $state(false);

  readonly sites = $derived(this.state?.sites ?? []);
  readonly ready = $derived(Boolean(this.state && this.#settings));
  readonly theme = $derived.by(() => {
    const chosen = this.#settings?.theme ?? "system";
    return chosen === "system" ? (this.systemIsDark ? "dark" : "light") : chosen;
  });

  /** Only screens that are shown once the app is ready may ask. */
  get settings(): Settings {
    if (!this.#settings) throw new Error("the settings have not arrived");
    return this.#settings;
  }

  site(id: string | undefined): Site | undefined {
    return this.sites.find((site) => site.id === id);
  }

  /** Shows a site as an action left it, ahead of the stream. */
  adopt(site: Site | undefined) {
    if (site && this.state && !this.site(site.id)) this.state = { ...this.state, sites: [site, ...this.sites] };
  }

  /** Takes effect at once, and is undone if the backend refuses. */
  change(changes: Partial<Settings>) {
    const before = this.settings;
    const body = { ...before, ...changes };
    this.#apply(body);
    return (this.#saving = this.#saving.then(async () => {
      if (!(await attempt(api.PUT("/api/settings", { body })))) this.#apply(before);
    }));
  }

  async refreshAbout() {
    this.about = await call(api.GET("/api/about"));
  }

  #apply(settings: Settings) {
    this.#settings = settings;
    void setLanguage(settings.language);
  }

  /** The settings come before anything is shown, so that only the language in use is loaded. A failure is for listen to tell. */
  async open() {
    this.#settings = await call(api.GET("/api/settings")).catch(() => undefined);
    await setLanguage(this.#settings?.language);
  }

  async listen(signal: AbortSignal) {
    while (!signal.aborted) {
      try {
        if (!this.#settings) this.#apply(await call(api.GET("/api/settings", { signal })));
        await this.refreshAbout();
        await readEvents(await call(api.GET("/api/events", { parseAs: "stream", signal })), this.#receive);
      } catch (error) {
        if (error instanceof Refusal && error.status === 401) return void (this.connection = "refused");
        if (error instanceof Refusal && error.status === 503) return void (this.connection = "noLibrary");
      }
      if (!signal.aborted) this.connection = "lost";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }

  #receive = (name: string, data: unknown) => {
    this.connection = "open";
    if (name === "state") this.state = data as Schema<"State">;
    if (name === "command") runCommand((data as Schema<"Command">).name, "menu");
  };
}

export const app = new App();
