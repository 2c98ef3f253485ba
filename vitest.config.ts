import { defineConfig } from "vitest/config";

const INTEGRATION = "{src,test}/**/*.integration.test.ts";

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["{src,test}/**/*.test.ts"],
          exclude: [INTEGRATION],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: "integration", include: [INTEGRATION], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
