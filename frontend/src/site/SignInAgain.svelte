<script lang="ts">
  import { api, at, call, type Schema, type Site } from "../api/client";
  import SignInDialog from "../save/SignInDialog.svelte";
  import { resume, update } from "./actions";

  let { site, onclose }: { site: Site; onclose: () => void } = $props();

  /** Work that had stopped for want of a session carries on. */
  async function onsignedin(body: Schema<"Credentials">) {
    await call(api.PUT("/api/sites/{site}/session", { ...at(site.id), body }));
    if (site.stopped?.code === "site_taken_over") await update(site);
    else if (site.state === "paused" || site.state === "failed") await resume(site);
  }
</script>

<SignInDialog address={site.startUrl} {onsignedin} {onclose} />
