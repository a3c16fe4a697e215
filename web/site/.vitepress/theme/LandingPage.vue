<script setup lang="ts">
import { useData, withBase } from "vitepress";
import { ref } from "vue";
import { pathIn } from "./languages.ts";
import LessonList from "./LessonList.vue";
import { useSandbox } from "./sandbox.ts";
import type { Contents } from "./script.ts";
import TranslationNote from "./TranslationNote.vue";
import { usePhrases } from "./use-phrases.ts";

const { theme } = useData<Contents>();
const phrases = usePhrases();
const started = useSandbox();
const isUsed = ref(false);

async function attempt(commands: string[]): Promise<void> {
  const sandbox = await started();
  if (isUsed.value) await sandbox.reset();
  await sandbox.run(commands.join("\n"), { tag: "tour" });
}
</script>

<template>
  <main class="landing">
    <header class="hero">
      <h1>{{ phrases.headline }}<em>{{ phrases.headlineEnd }}</em></h1>
      <div>
        <p>{{ phrases.pitch }}</p>
        <a class="action primary" :href="withBase(theme.lessons[0].link)">{{ phrases.startLessons }}</a>
        <a class="action" :href="withBase(pathIn(theme.language, '/sandbox.html'))">{{ phrases.openSandbox }}</a>
        <a class="aside" href="#get-the-program">{{ phrases.getProgram }}</a>
        <TranslationNote />
      </div>
    </header>

    <div class="tries" role="group" :aria-label="phrases.tries">
      <span>{{ phrases.triesLead }}</span>
      <button v-for="{ text, commands } in theme.tour.tries" :key="text" class="action" @click="attempt(commands)">
        {{ text }}
      </button>
    </div>
    <div class="window">
      <berth-sandbox ref="sandbox" fill loading="eager" @berth-command="isUsed = true" @berth-reset="isUsed = false">
        <pre>{{ theme.tour.setup }}</pre>
      </berth-sandbox>
    </div>

    <h2 id="lessons">{{ phrases.learn }}</h2>
    <p class="lead">{{ phrases.learnLead }}</p>
    <LessonList />

    <h2>{{ phrases.work }}</h2>
    <p class="lead">{{ phrases.workLead }}</p>
    <Content class="vp-doc uses" />
  </main>
</template>
