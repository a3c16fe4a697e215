<script setup lang="ts">
import { computed } from "vue";
import { usePlaythrough } from "./playthrough.ts";

const { index } = defineProps<{ index: number; caption: string; action: string }>();
const playthrough = usePlaythrough();
const { challenge } = playthrough;
const hasRun = computed(() => playthrough.results.has(index));
const isDue = computed(() => index === playthrough.state.next || (index === challenge && !hasRun.value));
</script>

<template>
  <div class="step-bar" :class="{ done: hasRun }">
    <span>{{ caption }}</span>
    <button class="action" :class="{ primary: isDue }" @click="playthrough.play(index)">
      {{ hasRun ? `${action} again` : action }}
    </button>
  </div>
</template>
