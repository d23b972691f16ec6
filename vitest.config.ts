export default {
  test: {
    include: [
      "test/{unit,integration,property,model,upgrade,simulator,lint,self-test}/**/*.test.ts",
    ],
    setupFiles: [
      "test/support/matchers.ts",
      "test/support/reported-quirks.ts",
      "test/support/unique-titles.ts",
      "test/support/warm-host.ts",
    ],
    testTimeout: 120_000,
    // Each test makes a game of its own, so the files can share a worker and its warm code.
    isolate: false,
    maxWorkers: "100%",
  },
};
