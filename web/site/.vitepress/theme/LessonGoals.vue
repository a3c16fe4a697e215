<script setup lang="ts">
import { useData } from "vitepress";
import { computed } from "vue";
import { usePlaythrough } from "./playthrough.ts";
import { usePhrases } from "./use-phrases.ts";
import { goalRows, summaryOf } from "./verdict.ts";

const playthrough = usePlaythrough();
const phrases = usePhrases();
const { params } = useData();
const rows = computed(() => playthrough && goalRows(playthrough.script.goals, playthrough.attempt, params.value?.goalTexts ?? {}));
const summary = computed(() => playthrough && summaryOf(playthrough.attempt, phrases.value));
</script>

<template>
  <div v-if="summary" class="goals" :data-tone="summary.tone">
    <ul>
      <li v-for="{ text, always, state, why } in rows" :key="text" :data-state="state">
        <span class="mark" role="img" :aria-label="phrases[state]" />
        <div>
          <small v-if="always">{{ phrases.throughout }}</small>
          <component :is="index % 2 ? 'code' : 'span'" v-for="(part, index) in text.split('`')" :key="index">{{
            part
          }}</component>
          <p v-if="why" class="why">{{ why }}</p>
        </div>
      </li>
    </ul>
    <p role="status">{{ summary.text }}</p>
  </div>
</template>
