<script lang="ts">
  import { api, attempt } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import Notice from "../ui/Notice.svelte";

  const path = $derived(app.about?.movingTo ?? "");
  const fault = $derived(app.about?.moveFault);
  const cancel = () => attempt(api.DELETE("/api/library/move")).then(() => app.refreshAbout());
</script>

<Notice
  tone={fault ? "caution" : "good"}
  title={fault && t("moveFailedTitle", { path })}
  message={fault?.text ?? t("libraryWillMove", { path })}
>
  <button class="button" onclick={cancel}>{t("cancelMove")}</button>
</Notice>
