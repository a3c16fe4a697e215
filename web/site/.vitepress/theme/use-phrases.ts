import { useData } from "vitepress";
import { computed, type ComputedRef } from "vue";
import type { Phrases } from "../phrases.ts";
import type { Contents } from "./script.ts";

/** A change of language keeps the page's components, so what they say has to be reactive. */
export function usePhrases(): ComputedRef<Phrases> {
  const { theme } = useData<Contents>();
  return computed(() => theme.value.phrases);
}
