<script setup lang="ts">
import { useData, withBase } from "vitepress";
import { computed, onMounted, provide, ref, watch } from "vue";
import { Attempt } from "./attempt.ts";
import { fill } from "./fill.ts";
import { pathIn } from "./languages.ts";
import LessonGoals from "./LessonGoals.vue";
import { Playthrough, playthroughKey } from "./playthrough.ts";
import { useSolved } from "./progress.ts";
import { useSandbox } from "./sandbox.ts";
import type { Contents, Script } from "./script.ts";
import TranslationNote from "./TranslationNote.vue";
import { usePhrases } from "./use-phrases.ts";
import { summaryOf } from "./verdict.ts";

const { slug, script } = defineProps<{ slug: string; script: Script }>();
const { theme, lang } = useData<Contents>();
const phrases = usePhrases();
const lessons = computed(() => theme.value.lessons);
const next = computed(() => lessons.value[lessons.value.findIndex((lesson) => lesson.slug === slug) + 1]);
const solved = useSolved();
const isRaised = ref(false);

const attempt = new Attempt(slug, script, () => solved.value.add(slug));
const playthrough = new Playthrough(script, attempt, useSandbox());
const summary = computed(() => attempt.current && summaryOf(attempt, phrases.value));
provide(playthroughKey, playthrough);
// The sandbox may have started before hydration, and its first event was then missed.
onMounted(() => playthrough.follow());
// The sandbox replays its history in the new language, which changes the steps' output and the goals' reasons.
watch(lang, () => playthrough.followWhenIdle(), { flush: "post" });

function linkLabel(lesson: Contents["lessons"][number], index: number): string {
  const title = `${index + 1}. ${lesson.text}`;
  return solved.value.has(lesson.slug) ? fill(phrases.value.solvedLesson, { title }) : title;
}

function onReset(): void {
  attempt.forget();
  playthrough.follow();
}
</script>

<template>
  <main class="lesson">
    <div class="lesson-text">
      <nav class="course" :aria-label="phrases.allLessons">
        <a
          v-for="(lesson, index) in lessons"
          :key="lesson.slug"
          :href="withBase(lesson.link)"
          :title="lesson.text"
          :aria-label="linkLabel(lesson, index)"
          :aria-current="lesson.slug === slug ? 'page' : undefined"
          :class="{ solved: solved.has(lesson.slug) }"
          >{{ index + 1 }}</a
        >
      </nav>
      <TranslationNote />
      <Content class="vp-doc" />
      <a class="card onward" :href="withBase(next?.link ?? pathIn(theme.language, '/sandbox.html'))">
        <small>{{ phrases.next }}</small>
        <b>{{ next?.text ?? phrases.afterLessons }}</b>
        <span>{{ next?.summary ?? phrases.afterLessonsLead }}</span>
      </a>
    </div>
    <div class="lesson-bench" :class="{ raised: isRaised }">
      <button class="handle" :aria-expanded="isRaised" @click="isRaised = !isRaised">
        <span v-if="summary && !isRaised" :data-tone="summary.tone">{{ summary.short }}</span>
        {{ isRaised ? phrases.lower : phrases.raise }}
      </button>
      <!-- Raised, the sandbox covers the lesson's own list. -->
      <div v-if="isRaised && summary" class="bench-goals" role="group" :aria-label="phrases.goals" tabindex="0">
        <LessonGoals />
      </div>
      <div class="window">
        <berth-sandbox
          ref="sandbox"
          fill
          loading="eager"
          :keep="`lesson-${slug}`"
          @berth-reset="onReset"
          @berth-command="playthrough.follow()"
        >
          <pre>{{ script.scenario }}</pre>
        </berth-sandbox>
      </div>
    </div>
  </main>
</template>
