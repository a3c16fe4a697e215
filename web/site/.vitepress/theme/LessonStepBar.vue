<script setup lang="ts">
import { useClipboard } from "@vueuse/core";
import { computed } from "vue";
import LessonButton from "./LessonButton.vue";
import { usePlaythrough } from "./playthrough.ts";
import { usePhrases } from "./use-phrases.ts";

const { index } = defineProps<{ index: number; caption: string }>();
const playthrough = usePlaythrough();
const phrases = usePhrases();
const state = computed(() => playthrough?.steps[index]?.state ?? "waiting");
const { copy, copied } = useClipboard({ legacy: true });
</script>

<template>
  <div class="step-bar" :data-state="state">
    <span>
      {{ caption }}
      <template v-if="state === 'failed'">{{ phrases.stepFailed }}</template>
    </span>
    <button class="action quiet" @click="copy(playthrough?.script.steps[index]?.commands.join('\n') ?? '')">
      {{ copied ? phrases.copied : phrases.copy }}
    </button>
    <LessonButton :action="index">{{ state === "waiting" ? phrases.run : phrases.runAgain }}</LessonButton>
  </div>
</template>
