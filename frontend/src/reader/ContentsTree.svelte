<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { direction, t } from "../i18n/index.svelte";
  import VirtualList from "../ui/VirtualList.svelte";
  import { pageOf, visibleLines, type Contents, type Entry } from "./contents";

  let { contents, address, onopen }: { contents: Contents; address: string; onopen: (url: string) => void } = $props();
  const id = $props.id();
  const opened = new SvelteSet<string>();
  let filter = $state("");
  let activeKey = $state("");

  // Entries are made anew while a site is being saved, so they are known by address.
  const keyOf = (entry: Entry) => entry.folder || (entry.url ?? "");
  const current = $derived(contents.byPage.get(pageOf(address)));
  const currentKey = $derived(current && keyOf(current));
  const wanted = $derived(filter.trim().toLowerCase());
  const lines = $derived(
    wanted
      ? [...new Set(contents.byPage.values())]
          .filter(({ label }) => label.toLowerCase().includes(wanted))
          .map((entry) => ({ entry, depth: 0 }))
      : visibleLines(contents.top, ({ folder }) => opened.has(folder)),
  );
  const active = $derived(
    Math.max(
      0,
      lines.findIndex(({ entry }) => keyOf(entry) === activeKey),
    ),
  );
  const isBranch = (entry: Entry) => !wanted && entry.children.length > 0;
  const toggle = ({ folder }: Entry) => opened.delete(folder) || opened.add(folder);

  $effect(() => {
    if (!currentKey) return;
    activeKey = currentKey;
    untrack(() => {
      for (let entry = current; entry; entry = entry.parent) opened.add(entry.folder);
    });
  });

  function choose(entry: Entry) {
    activeKey = keyOf(entry);
    if (entry.url && entry !== current) onopen(entry.url);
    else if (isBranch(entry)) toggle(entry);
  }

  function onkeydown(event: KeyboardEvent) {
    const entry = lines[active]?.entry;
    if (!entry || event.altKey) return;
    const open = isBranch(entry) && opened.has(entry.folder);
    const moveTo = (target: Entry | undefined) => target && (activeKey = keyOf(target));
    const move = (by: number) => () => moveTo(lines[Math.max(0, Math.min(lines.length - 1, active + by))]?.entry);
    const [inward, outward] =
      direction() === "rtl" ? (["ArrowLeft", "ArrowRight"] as const) : (["ArrowRight", "ArrowLeft"] as const);
    const keys: Record<string, () => unknown> = {
      ArrowDown: move(1),
      ArrowUp: move(-1),
      PageDown: move(15),
      PageUp: move(-15),
      End: move(Infinity),
      Home: move(-Infinity),
      [inward]: () => isBranch(entry) && (open ? moveTo(entry.children[0]) : toggle(entry)),
      [outward]: () => (open ? toggle(entry) : lines[active]?.depth && moveTo(entry.parent)),
      Enter: () => choose(entry),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  function onclick(event: MouseEvent) {
    const target = event.target as Element;
    const entry = lines[Number(target.closest<HTMLElement>("[data-line]")?.dataset.line)]?.entry;
    if (!entry) return;
    activeKey = keyOf(entry);
    if (target.closest(".twist") && isBranch(entry)) toggle(entry);
    else choose(entry);
  }
</script>

<input dir="auto" type="search" aria-label={t("filterPages")} placeholder={t("filterPages")} bind:value={filter} />
{#if lines.length === 0}
  <p class="muted">{t("noTitleMatches")}</p>
{:else}
  <VirtualList
    role="tree"
    tabindex={0}
    aria-label={t("contents")}
    aria-activedescendant="{id}-{active}"
    count={lines.length}
    rowHeight={32}
    {active}
    {onkeydown}
    {onclick}
  >
    {#snippet row(index)}
      {const line = $derived(lines[index])}
      {#if line}
        {const { entry, depth } = $derived(line)}
        <div
          id="{id}-{index}"
          class={["line row", { active: index === active }]}
          role="treeitem"
          aria-level={depth + 1}
          aria-selected={entry === current}
          aria-expanded={isBranch(entry) ? opened.has(entry.folder) : undefined}
          title={entry.label}
          data-line={index}
          style:padding-inline-start="{Math.min(depth, 8) * 14}px"
        >
          <span class="twist">
            {#if isBranch(entry)}<ChevronRight
                size={14}
                style="rotate: calc({opened.has(entry.folder) ? 90 : 0}deg * var(--onward))"
              />{/if}
          </span>
          <span dir="auto" class="clip">{entry.label}</span>
        </div>
      {/if}
    {/snippet}
  </VirtualList>
{/if}

<style>
  input {
    flex: none;
    height: 32px;
    margin: 10px 12px 6px;
    padding: 0 10px;
    border: 0;
    border-radius: var(--radius);
    outline-offset: -1px;
    background: var(--sunken);
    appearance: none;
  }
  p {
    padding: 12px 20px;
  }
  .line {
    gap: 0;
    margin: 1px 8px;
    padding-inline-end: 8px;
    border-radius: 6px;
    font-size: 13.5px;
    cursor: pointer;
  }
  .line:hover {
    background: var(--hover);
  }
  .line[aria-selected="true"] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 550;
  }
  :global([role="tree"]:focus-visible) {
    outline: none;
  }
  :global(:focus-visible) .active {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .twist {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 100%;
    color: var(--muted);
  }
</style>
