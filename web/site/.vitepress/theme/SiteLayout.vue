<script setup lang="ts">
import DefaultTheme from "vitepress/theme-without-fonts";
import LanguageSwitch from "./LanguageSwitch.vue";
</script>

<template>
  <DefaultTheme.Layout>
    <template #nav-bar-content-after><LanguageSwitch /></template>
  </DefaultTheme.Layout>
</template>
