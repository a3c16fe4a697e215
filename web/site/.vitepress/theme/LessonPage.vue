<script setup lang="ts">
import { useData } from "vitepress";
import LessonView from "./LessonView.vue";

const { params } = useData();
</script>

<template>
  <!-- The key gives each lesson a new cluster. -->
  <LessonView v-if="params" :key="params.lesson" :slug="params.lesson" :script="params.script" />
</template>
