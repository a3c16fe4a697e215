import { useLocalStorage } from "@vueuse/core";
import type { Ref } from "vue";

/** The lessons whose challenge this reader has solved. It is read after hydration, which expects none. */
export function useSolved(): Ref<Set<string>> {
  return useLocalStorage("berth-solved", new Set<string>(), { initOnMounted: true });
}
