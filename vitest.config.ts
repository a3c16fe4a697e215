import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // These only end a hang. No test is judged by its speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/\/build\//] } },
  },
});
