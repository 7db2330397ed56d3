<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, call, type Schema } from "../api/client";
  import { shortAddress, t } from "../i18n/index.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";

  interface Props {
    address: string;
    /** The credentials are empty after a sign-in window, whose session the backend already has. */
    onsignedin: (credentials: Schema<"Credentials">) => unknown;
    onclose: () => void;
  }
  let { address, onsignedin, onclose }: Props = $props();

  const step = new Action();
  let windowIsOpen = $state(false);
  let username = $state("");
  let password = $state("");
  let picker = $state<HTMLInputElement>();

  const finish = async (credentials: Schema<"Credentials">) => {
    await onsignedin(credentials);
    onclose();
  };

  async function advance() {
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

<Dialog title={t("signInTo", { site: shortAddress(address).split("/")[0] ?? "" })} width={520} {onclose}>
  {#if windowIsOpen}
    <Notice tone="good" title={t("signInOpenTitle")} message={t("signInOpenText")} />
  {:else}
    <p>{t("signInText")}</p>
    <p class="muted small">{t("signInPrivacy")}</p>
    <details>
      <summary>{t("signInOtherWays")}</summary>
      <form class="stack tight" onsubmit={usePassword}>
        <p>{t("signInBasic")}</p>
        <div class="row">
          <input
            class="field grow"
            aria-label={t("userName")}
            placeholder={t("userName")}
            autocomplete="off"
            required
            bind:value={username}
          />
          <input
            class="field grow"
            type="password"
            aria-label={t("password")}
            placeholder={t("password")}
            autocomplete="off"
            bind:value={password}
          />
          <button class="button">{t("useThese")}</button>
        </div>
      </form>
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
  {#if step.error}<Notice tone="danger" message={step.error} />{/if}
  {#snippet actions()}
    <button class="button" onclick={onclose}>{t("cancel")}</button>
    <button class="button primary" data-autofocus aria-disabled={step.busy} onclick={() => step.run(advance)}>
      {t(windowIsOpen ? "done" : "signInOpen")}
    </button>
  {/snippet}
</Dialog>

<style>
  details > .stack {
    margin-top: 14px;
  }
</style>
