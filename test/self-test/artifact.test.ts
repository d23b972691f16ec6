import { transform } from "esbuild";
import { expect, test } from "vitest";
import { BUILT_SCRIPT, nodeHost } from "../../simulator/driver/node-host.ts";
import {
  createSelfTestGame,
  isResultCard,
  runSelfTest,
  SELF_TEST_SCRIPT,
} from "../support/self-test-game.ts";

test("the built self-test is ASCII and ES2020", async () => {
  expect(SELF_TEST_SCRIPT).toMatch(/^[\t\n -~]*$/);
  const [es2020Output, esnextOutput] = await Promise.all(
    ["es2020", "esnext"].map((target) => transform(SELF_TEST_SCRIPT, { target })),
  );
  expect(es2020Output.code).toBe(esnextOutput.code);
});

test("it declares only API_Meta at the top level", () => {
  const evaluate = nodeHost.load(SELF_TEST_SCRIPT, { on() {} });
  expect(evaluate("Object.keys(globalThis).sort().join()")).toBe("API_Meta,on");
});

test("it bundles no engine and no valibot, and HardKnocks bundles none of it", () => {
  const getModulePaths = (script) => script.match(/(?<=^\s*\/\/ )(src|node_modules)\/.*/gm).join();
  expect(getModulePaths(SELF_TEST_SCRIPT)).not.toMatch(/valibot|src\/(state|engine|commands)/);
  expect(getModulePaths(BUILT_SCRIPT)).not.toContain("self-test");
});

test.each([
  ["before HardKnocks", [SELF_TEST_SCRIPT, BUILT_SCRIPT]],
  ["twice", [SELF_TEST_SCRIPT, BUILT_SCRIPT, SELF_TEST_SCRIPT]],
  [
    "between scripts that end and begin with an expression",
    [BUILT_SCRIPT, "var before = () => 1", SELF_TEST_SCRIPT, "(() => { sloppy = 1; })()"],
  ],
])("it runs once and passes when it is installed %s", async (_, scripts) => {
  const setup = await createSelfTestGame({ scripts });
  const { failed, skipped } = await runSelfTest(setup);
  expect({ ...failed, ...skipped }).toEqual({});
  await setup.driver.wait(60_000);
  expect(setup.game.chat.log.filter(isResultCard)).toHaveLength(1);
});
