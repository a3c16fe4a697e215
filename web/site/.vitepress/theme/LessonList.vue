<script setup lang="ts">
import { useData, withBase } from "vitepress";
import { fill } from "./fill.ts";
import { useSolved } from "./progress.ts";
import type { Contents } from "./script.ts";

const { theme } = useData<Contents>();
const solved = useSolved();
</script>

<template>
  <ol class="syllabus">
    <li v-for="(lesson, index) in theme.lessons" :key="lesson.slug">
      <a class="card" :href="withBase(lesson.link)">
        <small>
          {{ fill(theme.phrases.lessonNumber, { number: index + 1 }) }}
          <i v-if="solved.has(lesson.slug)">{{ theme.phrases.solved }}</i>
        </small>
        <b>{{ lesson.text }}</b>
        <span>{{ lesson.summary }}</span>
      </a>
    </li>
  </ol>
</template>
