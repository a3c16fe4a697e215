<script setup lang="ts">
import { useData, withBase } from "vitepress";
import { provide, ref, watchEffect } from "vue";
import { Playthrough, playthroughKey } from "./playthrough.ts";
import { useSolved } from "./progress.ts";
import { useSandbox } from "./sandbox.ts";
import type { Contents, Script } from "./script.ts";

const { slug, script } = defineProps<{ slug: string; script: Script }>();
const { lessons } = useData<Contents>().theme.value;
const next = lessons[lessons.findIndex((lesson) => lesson.slug === slug) + 1];
const solved = useSolved();
const isRaised = ref(false);

const playthrough = new Playthrough(script, useSandbox());
provide(playthroughKey, playthrough);
watchEffect(() => playthrough.isSolved && solved.value.add(slug));
</script>

<template>
  <main class="lesson">
    <div class="lesson-text">
      <nav class="course" aria-label="All lessons">
        <a
          v-for="(lesson, index) in lessons"
          :key="lesson.slug"
          :href="withBase(lesson.link)"
          :title="lesson.text"
          :aria-label="`${index + 1}. ${lesson.text}${solved.has(lesson.slug) ? ', solved' : ''}`"
          :aria-current="lesson.slug === slug ? 'page' : undefined"
          :class="{ solved: solved.has(lesson.slug) }"
          >{{ index + 1 }}</a
        >
      </nav>
      <Content class="vp-doc" />
      <a class="card onward" :href="withBase(next?.link ?? '/sandbox.html')">
        <small>Next</small>
        <b>{{ next?.text ?? "Try your own manifests" }}</b>
        <span>{{ next?.summary ?? "The sandbox takes any YAML, or a dump of a whole cluster." }}</span>
      </a>
    </div>
    <div class="lesson-bench" :class="{ raised: isRaised }">
      <button class="handle" :aria-expanded="isRaised" @click="isRaised = !isRaised">
        {{ isRaised ? "Back to the lesson" : "Show the terminal" }}
      </button>
      <div class="window">
        <berth-sandbox
          ref="sandbox"
          fill
          loading="eager"
          @berth-reset="playthrough.rewind(0)"
          @berth-command="playthrough.state.busy || playthrough.check()"
        >
          <pre>{{ script.setup }}</pre>
        </berth-sandbox>
      </div>
    </div>
  </main>
</template>
