<script lang="ts">
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import SignInDialog from "../save/SignInDialog.svelte";
  import { asksPassword } from "../save/walls";
  import { resume, retry, update } from "./actions";

  let { site, closedFor, onclose }: { site: Site; closedFor?: string; onclose: () => void } = $props();
  const id = $derived(site.id);
  const closed = new Load(async (signal) => {
    if (!closedFor) return;
    const query = { kind: "failed", code: closedFor, limit: 5 };
    return (await call(api.GET("/api/sites/{site}/gaps", { ...at(id, query), signal }))).gaps.map(({ url }) => url);
  });

  /** Work that had stopped for want of a session carries on. */
  async function onsignedin() {
    if ((closedFor || site.setback) && site.state !== "paused") void retry(site, closedFor);
    else if (site.stopped && (site.state === "done" || site.stopped.code === "site_taken_over")) await update(site);
    else if (site.state === "paused" || site.state === "failed") await resume(site);
  }
</script>

<SignInDialog
  address={site.startUrl}
  closed={closed.value}
  passwordFirst={asksPassword(closedFor ?? site.stopped?.code)}
  {onsignedin}
  {onclose}
/>
