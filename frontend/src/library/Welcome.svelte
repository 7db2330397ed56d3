<script lang="ts">
  import Plane from "@lucide/svelte/icons/plane";
  import Search from "@lucide/svelte/icons/search";
  import Usb from "@lucide/svelte/icons/usb";
  import { t } from "../i18n/index.svelte";
  import NewSite from "../save/NewSite.svelte";
  import { dialogs } from "../shell/dialogs.svelte";
  import RemovedButton from "./RemovedButton.svelte";

  const promises = [
    [Plane, "welcomeRead", "welcomeReadText"],
    [Search, "welcomeSearch", "welcomeSearchText"],
    [Usb, "welcomeShare", "welcomeShareText"],
  ] as const;
  let started = $state(false);
</script>

<div class={["page", { started }]} style:--width="784px">
  <img src="/icon.svg" alt="" width="76" height="76" />
  <h1>{t("welcomeTitle")}</h1>
  <p class="lead muted">{t("welcomeText")}</p>
  <NewSite ontoggle={(open) => (started = open)} />
  <ul>
    {#each promises as [Icon, title, text] (title)}
      <li>
        <Icon size={20} />
        <strong>{t(title)}</strong>
        <span class="muted">{t(text)}</span>
      </li>
    {/each}
  </ul>
  <button class="button quiet" onclick={() => (dialogs.open = { kind: "import" })}>{t("welcomeImport")}</button>
  {#if !started}<RemovedButton />{/if}
</div>

<style>
  .page {
    display: flex;
    flex-direction: column;
    padding-top: max(28px, 50vh - 330px);
    padding-bottom: 32px;
  }
  .started {
    padding-top: 28px;
  }
  .started > :is(img, .lead, ul, button) {
    display: none;
  }
  img,
  button {
    align-self: center;
  }
  h1 {
    margin: 16px 0 6px;
    font-size: 42px;
    text-align: center;
  }
  .started h1 {
    margin: 0 0 18px;
    font-size: 28px;
  }
  .lead {
    margin-bottom: 28px;
    font-size: 16px;
    text-align: center;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 32px;
    margin: 48px 0 32px;
  }
  li {
    display: grid;
    align-content: start;
    justify-items: center;
    gap: 3px;
    color: var(--accent);
    text-align: center;
    text-wrap: balance;
  }
  strong {
    margin-top: 5px;
    color: var(--ink);
    font-weight: 600;
  }
  @media (max-width: 600px) {
    h1 {
      font-size: 32px;
    }
    ul {
      grid-template-columns: 1fr;
      gap: 18px;
      margin-block: 32px 20px;
    }
    button {
      height: auto;
      min-height: 34px;
      white-space: normal;
    }
  }
</style>
