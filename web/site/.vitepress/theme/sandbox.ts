import { useTemplateRef } from "vue";
import type { BerthSandboxElement } from "../../../package/element.d.ts";

export type { BerthSandboxElement };
export type { Result } from "../../../package/index.d.ts";

/** Gives the component's `<berth-sandbox ref="sandbox">` once it has started. */
export function useSandbox(): () => Promise<BerthSandboxElement> {
  const element = useTemplateRef<BerthSandboxElement>("sandbox");
  return async () => {
    await customElements.whenDefined("berth-sandbox");
    const sandbox = element.value;
    if (!sandbox) throw new Error("the sandbox has left the page");
    await sandbox.ready;
    return sandbox;
  };
}
