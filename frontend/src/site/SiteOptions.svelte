<script lang="ts">
  import { api, at, attempt, type Site } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { paces } from "../save/paces";
  import Select from "../ui/Select.svelte";
  import Setting from "../ui/Setting.svelte";
  import { changeOptions, openChoices, openSignIn } from "./actions";
  import { describeChoices } from "./chosen";

  let { site }: { site: Site } = $props();
  const named: Record<number, string> = $derived({ 0: t("never"), 1: t("daily"), 7: t("weekly"), 30: t("monthly") });
  const periods = $derived(
    [...new Set([0, 1, 7, 30, site.everyDays])].map(
      (count) => [count, named[count] ?? t("everyDays", { count })] as const,
    ),
  );

  const schedule = (everyDays: number) =>
    attempt(api.PATCH("/api/sites/{site}", { ...at(site.id), body: { everyDays } }));
  const forget = () => attempt(api.DELETE("/api/sites/{site}/session", at(site.id)));
</script>

<div class="panel">
  <Setting label={t("whatToSave")} hint={describeChoices(site)}>
    <button class="button" onclick={() => openChoices(site)}>{t("changeChoices")}</button>
  </Setting>
  <Setting label={t("pace")} hint={t("sitePaceHint")}>
    {#snippet children(id)}
      <Select
        {id}
        choices={paces()}
        bind:value={() => site.options.pace ?? "normal", (pace) => changeOptions(site, { pace })}
      />
    {/snippet}
  </Setting>
  <Setting label={t("schedule")} hint={t("scheduleHint")}>
    {#snippet children(id)}<Select {id} choices={periods} bind:value={() => site.everyDays, schedule} />{/snippet}
  </Setting>
  <Setting label={t("signingIn")} hint={t(site.signedIn ? "signedInHint" : "signedOutHint")}>
    {#if site.signedIn}<button class="button" onclick={forget}>{t("forgetSignIn")}</button>{/if}
    <button class="button" onclick={() => openSignIn(site)}>{t("signInEllipsis")}</button>
  </Setting>
  {#each site.options.pruned ?? [] as pattern (pattern)}
    <Setting label={t("leftOutGroup", { pattern })} hint={t("leftOutGroupHint")}>
      <button class="button" onclick={() => attempt(api.DELETE("/api/sites/{site}/pruned", at(site.id, { pattern })))}>
        {t("includeAgain")}
      </button>
    </Setting>
  {/each}
</div>

<style>
  .panel {
    padding-block: 6px;
  }
</style>
