<script setup lang="ts">
import { computed } from "vue";
import { usePlaythrough } from "./playthrough.ts";

const playthrough = usePlaythrough();
const verdict = computed(() => {
  if (playthrough.isSolved) return "Solved. Well done.";
  if (!playthrough.isChallenged) return "Press Start, then work in the sandbox. Any way that works counts.";
  return `${playthrough.met.size} of ${playthrough.script.goals.length} goals met. Each command is checked as you go.`;
});
</script>

<template>
  <div class="goals" :class="{ solved: playthrough.isSolved }">
    <ul>
      <slot />
    </ul>
    <p role="status">{{ verdict }}</p>
  </div>
</template>
