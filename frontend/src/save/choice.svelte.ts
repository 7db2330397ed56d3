import type { Schema } from "../api/client";
import { asTicks, findSection, selection, ticksUnder, withSection, type Section } from "./sections";

type Options = Schema<"Options">;
type Preview = Schema<"Preview">;

export const prefixFolder = ({ scopePrefix }: Options) => scopePrefix && `/${scopePrefix}/`.replace(/\/{2,}/g, "/");

/** What the person has chosen to save. The form shows it, and `options` is all that is sent. */
export class Choice {
  form = $state<Options>({});
  #preview: () => Preview | undefined = () => undefined;
  /** A saved section stays the one that it is. Otherwise "This section" is the one that the address stands for. */
  #keepsSection = false;

  constructor(preview: () => Preview | undefined, options: Options, saved = false) {
    const scope = options.scopePrefix && options.scope !== "page" ? "path" : (options.scope ?? "path");
    [this.#preview, this.form, this.#keepsSection] = [
      preview,
      { ...asTicks(options), scope },
      saved && scope === "path",
    ];
  }

  readonly #prefix = $derived(prefixFolder(this.form) || (this.#keepsSection ? undefined : this.#preview()?.heads));
  readonly folder = $derived(this.#prefix ?? this.#preview()?.folder);
  readonly sectionIsSite = $derived(this.folder === "/");
  readonly scope = $derived(this.sectionIsSite && this.form.scope !== "page" ? "site" : (this.form.scope ?? "path"));

  readonly #tree = $derived(
    [...Object.keys(this.form.sections ?? {}), this.folder ?? "/"].reduce<Section>(
      withSection,
      this.#preview()?.site ?? { path: "/", name: "", pages: 0 },
    ),
  );
  readonly root = $derived(
    this.scope === "page" ? undefined : findSection(this.#tree, this.scope === "site" ? "/" : (this.folder ?? "/")),
  );
  readonly ticks = $derived(this.root ? ticksUnder(this.root, this.form.sections ?? {}) : {});
  readonly selected = $derived(this.root && selection(this.root, this.ticks));

  readonly sectionPages = $derived.by(() => {
    const preview = this.#preview();
    if (this.folder === preview?.folder) return preview?.folderPages;
    return this.folder === preview?.heads ? preview?.headsPages : findSection(this.#tree, this.folder ?? "/")?.pages;
  });

  get options(): Options {
    return {
      ...this.form,
      scope: this.scope,
      scopePrefix: this.scope === "path" ? this.#prefix : undefined,
      sections: this.selected?.ticks,
      maxPages: Math.max(Math.floor(this.form.maxPages ?? 0), 0), // a number field takes anything, and gives null when emptied
    };
  }
}

const chosenAfresh = [
  "scope",
  "scopePrefix",
  "sections",
  "subdomains",
  "leaveOut",
  "render",
  "maxPages",
  "maxDepth",
  "maxAssetMB",
  "anySize",
  "pauseAtBytes",
  "pauseAtPages",
  "noRobots",
  "crawlDelaySeconds",
];

/** What a site keeps when its address is pasted again: how it is reached, and the rules that were made outside this form. */
export const carriedOver = (options: Options): Options =>
  Object.fromEntries(Object.entries(asTicks(options)).filter(([name]) => !chosenAfresh.includes(name)));
