<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import SlidersHorizontal from "@lucide/svelte/icons/sliders-horizontal";
  import { tick, untrack } from "svelte";
  import { Action } from "../api/action.svelte";
  import { api, call } from "../api/client";
  import { duration, shortAddress, size, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { router } from "../shell/router.svelte";
  import { href } from "../shell/routes";
  import { restore } from "../site/actions";
  import Notice from "../ui/Notice.svelte";
  import { Choice, carriedOver } from "./choice.svelte";
  import Choices from "./Choices.svelte";
  import MoreOptions from "./MoreOptions.svelte";
  import { Look } from "./preview.svelte";
  import SignInDialog from "./SignInDialog.svelte";
  import SiteHeading from "./SiteHeading.svelte";
  import { asksPassword, signInMayHelp } from "./walls";

  let { address: typed, oncancel }: { address: string; oncancel: () => void } = $props();
  let address = $derived(typed);

  const look = new Look(() => address);
  const choice = new Choice(() => look.preview, { pace: app.settings.pace });
  const saving = new Action();
  let showsMore = $state(false);
  let signingIn = $state(false);

  const { preview, failure, standing } = $derived(look);
  const existingId = $derived(standing?.site);
  const existing = $derived(app.site(existingId));
  const removed = $derived(app.state?.removed.find(({ id }) => id === existingId));
  const unusable = $derived(/^address_(?!refused)/.test(failure?.code ?? ""));
  const accepted = $derived(Boolean(failure?.certificate) && failure?.certificate === choice.form.certificate);
  const blocked = $derived(look.hopeless || Boolean(choice.selected?.nothing));

  $effect(() => {
    void existingId;
    untrack(() => {
      const held = existing ?? removed;
      if (held) Object.assign(choice.form, carriedOver(held.options));
    });
  });

  const estimate = $derived.by(() => {
    if (choice.selected?.nothing) return t("tickSomething");
    if (!preview?.allowed || !preview.bytesPerPage) return "";
    if (choice.scope !== "page" && !preview.listed) return preview.done ? t("sizeUnknown") : "";
    const chosen = choice.scope === "page" ? 1 : choice.selected?.pages || choice.sectionPages || 1;
    const pages = Math.min(chosen, choice.options.maxPages || Infinity);
    const seconds = pages * Math.max(preview.secondsPerPage, choice.form.pace === "gentle" ? 1 : 0);
    return t("estimate", { size: size(pages * preview.bytesPerPage), time: duration(seconds) });
  });

  function onsignedin() {
    address = typed.replace(/^(\w+:\/\/)?[^/]*@/, "$1"); // a password typed into it would prevail
    look.again();
  }

  function acceptCertificate() {
    choice.form.certificate = failure?.certificate;
    void save();
  }

  export const save = () =>
    saving.run(async () => {
      // Only its page tells whether an address with no closing slash stands for a section.
      await look.until(() => (/[^/]\/[^/]+$/.test(address) ? preview : standing));
      await tick();
      if (blocked && !accepted) return;
      const site = await call(api.POST("/api/sites", { body: { address, options: choice.options, exact: true } }));
      app.adopt(site);
      router.go({ screen: "site", site: site.id });
    });
</script>

{#if unusable}
  <Notice tone="danger" message={failure?.text ?? ""} />
{:else}
  <section class="panel stack" aria-label={t("beforeSaving")}>
    <SiteHeading {preview} name={shortAddress(address)} failed={Boolean(failure)} />
    {#if failure && signInMayHelp(failure.code)}
      <Notice tone="caution" message={failure.text}>
        <button class="button primary" onclick={() => (signingIn = true)}>{t("signInEllipsis")}</button>
      </Notice>
    {:else if failure?.certificate}
      <Notice tone="caution" message={`${failure.text} ${t("certificateRisk")}`}>
        <button class="button" onclick={acceptCertificate}>{t("saveDespiteCertificate")}</button>
      </Notice>
    {:else if failure}
      <Notice tone="danger" message={failure.text}>
        <button class="button" onclick={look.again}>{t("tryAgain")}</button>
      </Notice>
    {:else if preview && !preview.allowed}
      <Notice tone="caution" message={t("ownerForbids")} />
    {:else if preview && standing?.signedIn}
      <Notice tone="good" message={t("willUseSignIn")} />
    {/if}
    {#if preview && standing?.plain}<Notice message={t("usesPlainHttp")} />{/if}
    {#if existing && existing.pages > 0}
      <Notice message={t("alreadySaved")}>
        <a class="button" href={href({ screen: "site", site: existing.id })}>{t("show")}</a>
      </Notice>
    {/if}
    {#if removed}
      <Notice message={t("savingRestoresRemoved")}>
        <button class="button" onclick={() => restore(removed.id).then(oncancel)}>{t("putBack")}</button>
      </Notice>
    {/if}
    {#if !look.hopeless}<Choices {choice} {preview} />{/if}
    {#if showsMore}
      <MoreOptions bind:options={choice.form}>
        <button class="button" onclick={() => (signingIn = true)}>{t("needsSignIn")}</button>
      </MoreOptions>
    {/if}
    {#if saving.error}<Notice tone="danger" message={saving.error} />{/if}
    <div class="foot row wrap">
      <button class="button quiet more" aria-expanded={showsMore} onclick={() => (showsMore = !showsMore)}>
        <SlidersHorizontal size={16} />{t(showsMore ? "fewerOptions" : "moreOptions")}
      </button>
      <p class="grow muted small estimate">{estimate}</p>
      <div class="row decide">
        <button class="button large quiet" onclick={oncancel}>{t("cancel")}</button>
        <button
          class={["button large", { primary: !blocked && (preview || !failure) }]}
          aria-disabled={saving.busy || blocked}
          onclick={save}
        >
          <Download size={17} />{t("save")}
        </button>
      </div>
    </div>
  </section>
{/if}

{#if signingIn}
  <SignInDialog
    {address}
    passwordFirst={asksPassword(failure?.code)}
    {onsignedin}
    onclose={() => (signingIn = false)}
  />
{/if}

<style>
  .foot {
    position: sticky;
    bottom: 0;
    margin: -8px 0 -12px;
    padding: 10px 0;
    background: var(--surface);
  }
  .more {
    margin-inline-start: -10px;
  }
  .estimate {
    padding-inline-end: 8px;
    text-align: end;
  }
  @media (max-width: 600px) {
    .decide {
      flex-basis: 100%;
      justify-content: flex-end;
    }
  }
</style>
