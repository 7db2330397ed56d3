<script lang="ts">
  import { api, call } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t, type MessageKey } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { copyText } from "../shell/desktop";
  import { shortcutLabel, type Shortcut } from "../shell/shortcuts";
  import Setting from "../ui/Setting.svelte";

  // Fetched ahead, since WebKit allows copying only straight from a click.
  const details = new Load((signal) => call(api.GET("/api/details", { signal })));

  const shortcuts: [Shortcut, MessageKey][] = [
    ["search", "search"],
    ["newSite", "saveASite"],
    ["library", "library"],
    ["export", "export"],
    ["back", "back"],
    ["forward", "forward"],
    ["address", "address"],
    ["find", "findInPage"],
    ["contents", "sidebar"],
    ["readingView", "readingView"],
    ["bookmark", "bookmark"],
    ["highlight", "highlight"],
    ["print", "printEllipsis"],
    ["zoomIn", "zoomIn"],
    ["zoomOut", "zoomOut"],
  ];
</script>

<Setting label="Sitekeep {app.about?.version}" hint={t("bugReportHint")}>
  <button class="button" onclick={() => copyText(details.value?.text ?? details.error)}>{t("copyDetails")}</button>
</Setting>
<details>
  <summary>{t("shortcuts")}</summary>
  <dl>
    {#each shortcuts as [name, label] (name)}
      <div class="row">
        <dt class="grow">{t(label)}</dt>
        <dd><kbd>{shortcutLabel(name)}</kbd></dd>
      </div>
    {/each}
    <div class="row">
      <dt class="grow">{t("leavePage")}</dt>
      <dd><kbd>F6</kbd></dd>
    </div>
  </dl>
</details>

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 6px 48px;
    margin-top: 10px;
  }
</style>
