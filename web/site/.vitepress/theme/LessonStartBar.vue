<script setup lang="ts">
import LessonButton from "./LessonButton.vue";
import { usePlaythrough } from "./playthrough.ts";
import { usePhrases } from "./use-phrases.ts";

const phrases = usePhrases();
const attempt = usePlaythrough()?.attempt;
</script>

<template>
  <div class="step-bar">
    <span>{{ phrases.given }}</span>
    <LessonButton action="start">{{ attempt?.current || attempt?.setAside ? phrases.startAgain : phrases.start }}</LessonButton>
    <LessonButton v-if="attempt?.setAside" action="continue">{{ phrases.continue }}</LessonButton>
  </div>
</template>
