<script setup lang="ts">
import LessonList from "./LessonList.vue";
import TranslationNote from "./TranslationNote.vue";
import { usePhrases } from "./use-phrases.ts";

const phrases = usePhrases();
</script>

<template>
  <main class="landing lesson-index">
    <h1>{{ phrases.lessons }}</h1>
    <p class="lead">{{ phrases.lessonsLead }}</p>
    <TranslationNote />
    <LessonList />
  </main>
</template>
