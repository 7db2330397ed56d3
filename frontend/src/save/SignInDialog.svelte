<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, call, type Schema } from "../api/client";
  import { shortAddress, t } from "../i18n/index.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";

  interface Props {
    address: string;
    /** Pages that asked for a sign-in, if the address itself may be open to all. */
    closed?: string[];
    passwordFirst?: boolean;
    /** The site has taken the sign-in, and the backend has it. */
    onsignedin: () => unknown;
    onclose: () => void;
  }
  let { address, closed, passwordFirst = false, onsignedin, onclose }: Props = $props();

  const step = new Action();
  const form = $props.id();
  let windowIsOpen = $state(false);
  let checking = $state(false);
  let username = $state("");
  let password = $state("");
  let picker = $state<HTMLInputElement>();

  async function finish(credentials: Schema<"Credentials">) {
    checking = true;
    await call(api.POST("/api/sign-in/try", { body: { address, closed, ...credentials } })).finally(
      () => (checking = false),
    );
    await onsignedin();
    onclose();
  }

  async function useWindow() {
    if (!windowIsOpen) {
      await call(api.POST("/api/sign-in", { body: { address } }));
      windowIsOpen = true;
      return;
    }
    await call(api.POST("/api/sign-in/done")).finally(() => (windowIsOpen = false));
    await finish({});
  }

  function usePassword(event: SubmitEvent) {
    event.preventDefault();
    void step.run(() => finish({ username, password }));
  }

  function useCookies(file: File | undefined) {
    if (!file) return;
    void step.run(async () => {
      const cookies = await file.text();
      if (picker) picker.value = ""; // so that the same file, exported afresh, can be chosen again
      await call(api.POST("/api/sign-in/cookies", { body: { address, cookies } }));
      await finish({ cookies });
    });
  }

  $effect(() => () => void api.DELETE("/api/sign-in"));
</script>

{#snippet passwordForm()}
  <form id={form} class="stack tight" onsubmit={usePassword}>
    <p>{t(passwordFirst ? "signInAsksPassword" : "signInBasic")}</p>
    <div class="row wrap">
      <input
        dir="auto"
        class="field"
        aria-label={t("userName")}
        placeholder={t("userName")}
        autocomplete="off"
        autocapitalize="off"
        required
        data-autofocus={passwordFirst || undefined}
        bind:value={username}
      />
      <input
        class="field"
        type="password"
        aria-label={t("password")}
        placeholder={t("password")}
        autocomplete="off"
        bind:value={password}
      />
      {#if !passwordFirst}<button class="button">{t("useThese")}</button>{/if}
    </div>
  </form>
{/snippet}

<Dialog title={t("signInTo", { site: shortAddress(address).replace(/^[^/]*@|\/.*/g, "") })} width={520} {onclose}>
  {#if windowIsOpen}
    <Notice title={t("signInOpenTitle")} message={t("signInOpenText")} />
  {:else}
    {#if passwordFirst}{@render passwordForm()}{:else}<p>{t("signInText")}</p>{/if}
    <p class="muted small">{t(passwordFirst ? "signInPasswordPrivacy" : "signInPrivacy")}</p>
    <details>
      <summary>{t("signInOtherWays")}</summary>
      {#if passwordFirst}
        <div class="stack tight">
          <p>{t("signInByWindow")}</p>
          <div><button class="button" onclick={() => step.run(useWindow)}>{t("signInOpen")}</button></div>
        </div>
      {:else}
        {@render passwordForm()}
      {/if}
      <div class="stack tight">
        <p>{t("signInCookies")}</p>
        <div><button class="button" onclick={() => picker?.click()}>{t("chooseFile")}</button></div>
        <input
          type="file"
          accept=".txt,.json"
          hidden
          bind:this={picker}
          onchange={() => useCookies(picker?.files?.[0])}
        />
      </div>
    </details>
  {/if}
  {#if checking}<Spinner label={t("signInChecking")} />{/if}
  {#if step.error}<Notice tone="danger" message={step.error} />{/if}
  {#snippet actions()}
    <button class="button" onclick={onclose}>{t("cancel")}</button>
    {#if passwordFirst && !windowIsOpen}
      <button class="button primary" {form} aria-disabled={step.busy}>{t("signInNow")}</button>
    {:else}
      <button class="button primary" data-autofocus aria-disabled={step.busy} onclick={() => step.run(useWindow)}>
        {t(windowIsOpen ? "done" : "signInOpen")}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  details > .stack {
    margin-top: 14px;
  }
  .field {
    flex: 1 1 140px;
  }
</style>
