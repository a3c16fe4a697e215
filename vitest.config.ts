import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // Most tests wait for a browser or a server, so every core can have one. The default leaves one idle.
    maxWorkers: "100%",
    // These only end a hang. No test is judged by its speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/\/build\//] } },
  },
});
