<script lang="ts">
  import { locale, t } from "../i18n/index.svelte";
  import Select from "../ui/Select.svelte";

  /** `language` is tags with commas between, best first. A saved site has them, or else has left the choice to its server. */
  let { language = $bindable(), saved }: { language?: string; saved: boolean } = $props();
  const usual = ["en", "zh-CN", "zh-TW", "de", "es", "fr", "it", "ja", "ko", "pt", "ru"];
  const atFirst = language ?? "";

  function nameOf(tags: string) {
    if (tags === "*" || (saved && !tags)) return t("sitesOwnLanguage");
    if (!tags) return t("myLanguages");
    return new Intl.DisplayNames(locale(), { type: "language" }).of(tags.replace(/,.*/, "")) ?? tags;
  }
</script>

<Select
  choices={[...new Set([atFirst, ...usual])].map((tags) => [tags, nameOf(tags)] as const)}
  bind:value={() => language ?? "", (tags) => (language = tags || undefined)}
/>
