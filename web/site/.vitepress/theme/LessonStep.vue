<script setup lang="ts">
import { computed } from "vue";
import { usePlaythrough } from "./playthrough.ts";

const { index, caption } = defineProps<{ index: number; caption: string }>();
const playthrough = usePlaythrough();
const { challenge } = playthrough;
const hasRun = computed(() => playthrough.results.has(index));
const isDue = computed(() => index === playthrough.state.next || (index === challenge && !hasRun.value));
const action = index < challenge ? "Run" : index === challenge ? "Start" : "Solve";
</script>

<template>
  <div class="step-bar" :class="{ done: hasRun }">
    <span>{{ caption }}</span>
    <button class="action" :class="{ primary: isDue }" @click="playthrough.play(index)">
      {{ hasRun ? `${action} again` : action }}
    </button>
  </div>
</template>
