<script setup lang="ts">
import { computed } from "vue";
import { usePlaythrough } from "./playthrough.ts";

const { step, at } = defineProps<{ step: number; at: number }>();
const playthrough = usePlaythrough();
const output = computed(() => playthrough?.steps[step]?.results[at]?.output.trimEnd() ?? "");
// A table keeps its columns and scrolls. Sentences wrap.
const isTable = computed(() => /^([A-Z]{3,}|\p{sc=Han}+) {2}/mu.test(output.value));
// Every other part is Chinese, whose characters take two columns each.
const parts = computed(() => output.value.split(/([\u3000-\u9fff\uff01-\uff60]+)/));
</script>

<template>
  <pre v-if="output" class="output" :class="{ table: isTable }" tabindex="0"><span
    v-for="(part, index) in parts" :key="index" :class="{ wide: isTable && index % 2 === 1 }">{{ part }}</span></pre>
</template>
