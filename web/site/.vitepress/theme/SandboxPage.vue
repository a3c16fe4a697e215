<script setup lang="ts">
import { withBase } from "vitepress";
import TranslationNote from "./TranslationNote.vue";
import { usePhrases } from "./use-phrases.ts";

const phrases = usePhrases();
/** In every language, the name that the English page's work has by default. */
const work = `${withBase("/sandbox")}#berth`;
</script>

<template>
  <main class="whole-page">
    <h1 class="visually-hidden">{{ phrases.sandbox }}</h1>
    <berth-sandbox full loading="eager" :keep="work" />
    <TranslationNote />
  </main>
</template>
