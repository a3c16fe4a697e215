<script setup lang="ts">
import { useData, useRouter, withBase } from "vitepress";
import { computed, nextTick } from "vue";
import { isTranslated, languages, pathIn } from "./languages.ts";
import { markPlace } from "./place.ts";
import type { Contents } from "./script.ts";

const { page, theme } = useData<Contents>();
const router = useRouter();

const other = computed(() => (theme.value.language === "en" ? "zh" : "en"));
const englishPath = computed(() =>
  `/${page.value.relativePath}`
    .replace(languages[theme.value.language].prefix, "/")
    .replace(/\/index\.md$/, "/")
    .replace(/\.md$/, ".html"),
);
const hasTwin = computed(() => !page.value.isNotFound && isTranslated(englishPath.value));
const address = computed(() => withBase(pathIn(other.value, hasTwin.value ? englishPath.value : "/")));

/** The layout stays, and with it the sandbox and all the work in it. Only the text is replaced. */
async function change(): Promise<void> {
  const returnToPlace = hasTwin.value ? markPlace() : undefined;
  await router.go(address.value);
  await nextTick();
  returnToPlace?.();
}
</script>

<template>
  <!-- The router leaves a link in `vp-raw` alone. -->
  <a
    class="language-switch vp-raw"
    :href="address"
    :lang="languages[other].tag"
    :hreflang="languages[other].tag"
    @click.exact.prevent="change"
  >
    <span class="vpi-languages" />{{ languages[other].name }}
  </a>
</template>
