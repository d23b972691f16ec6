export default {
  test: {
    include: ["test/browser/*.test.ts"],
    // Run one Chromium instance at a time, to fit a small machine.
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};
