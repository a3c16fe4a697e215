<script setup lang="ts">
import { usePlaythrough } from "./playthrough.ts";

defineProps<{ index: number }>();
const { met } = usePlaythrough();
</script>

<template>
  <li :class="{ met: met.has(index) }">
    <span class="mark" role="img" :aria-label="met.has(index) ? 'Met' : 'Not met'" />
    <slot />
  </li>
</template>
