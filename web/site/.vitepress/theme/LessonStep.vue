<script setup lang="ts">
import { computed } from "vue";
import { usePlaythrough } from "./playthrough.ts";

const { index } = defineProps<{ index: number }>();
const playthrough = usePlaythrough();
const { challenge } = playthrough;
const hasRun = computed(() => playthrough.results.has(index));
const isDue = computed(() => index === playthrough.state.next || (index === challenge && !hasRun.value));

const [caption, action, repeat] =
  index < challenge
    ? [`Step ${index + 1} of ${challenge}`, "Run", "Run again"]
    : index === challenge
      ? ["The cluster that you are given", "Start", "Start again"]
      : ["From the start of the challenge", "Solve", "Solve again"];
</script>

<template>
  <div class="step" role="group" :aria-label="caption" :class="{ done: hasRun }">
    <slot />
    <div class="step-bar">
      <span>{{ caption }}</span>
      <button class="action" :class="{ primary: isDue }" @click="playthrough.play(index)">
        {{ hasRun ? repeat : action }}
      </button>
    </div>
  </div>
</template>
