<script setup lang="ts">
import { useData } from "vitepress";
import type { Contents } from "./script.ts";

const { theme } = useData<Contents>();
</script>

<template>
  <div v-if="theme.language !== 'en'" class="translation-note" role="note">{{ theme.phrases.translationNote }}</div>
</template>
