// A lint pattern that no longer matches any path passes silently, so each is shown a violation.
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempDisposableSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const IMPORTS = "no-restricted-imports";

const VIOLATIONS = [
  {
    check: "layers",
    file: "src/rules/hit-points.ts",
    code: 'import "../roll20/chat.ts";',
    rule: IMPORTS,
  },
  {
    check: "the private state object",
    file: "src/events/chat.ts",
    code: 'import "../state/stored.ts";',
    rule: IMPORTS,
  },
  {
    check: "a sheet's private directory",
    file: "src/events/token.ts",
    code: 'import "../sheets/2024/store.ts";',
    rule: IMPORTS,
  },
  {
    check: "the engine's order",
    file: "src/engine/jobs/job.ts",
    code: 'export type { advanceTurn } from "../combat/turns.ts";',
    rule: IMPORTS,
  },
  {
    check: "the self-test's layers",
    file: "src/self-test/main.ts",
    code: 'import "../engine/jobs/queue.ts";',
    rule: IMPORTS,
  },
  {
    check: "the self-test's use of sheets",
    file: "src/self-test/session.ts",
    code: 'import "../sheets/registry.ts";',
    rule: IMPORTS,
  },
  {
    check: "import cycles",
    file: "src/cards/html.ts",
    code: 'export { renderLine } from "./components.ts";',
    rule: "no-cycle",
  },
  {
    check: "Roll20's globals",
    file: "src/events/sheet.ts",
    code: 'sendChat("", "");',
    rule: "no-restricted-globals",
  },
  {
    check: "floating promises",
    file: "src/main.ts",
    code: "Promise.resolve();",
    rule: "no-floating-promises",
  },
  {
    check: "return types",
    file: "src/roll20/chat.ts",
    code: "export const getZero = () => 0;",
    rule: "explicit-module-boundary-types",
  },
];

let diagnostics;

beforeAll(() => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "hardknocks-lint-"));
  for (const path of ["src", "tsconfig.json", "package.json", "oxlint.config.ts"])
    cpSync(join(ROOT, path), join(directory.path, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(directory.path, "node_modules"));
  for (const { file, code } of VIOLATIONS) appendFileSync(join(directory.path, file), `${code}\n`);
  const { stdout } = spawnSync("npx", ["oxlint", "--type-aware", "--format=json", "src"], {
    cwd: directory.path,
    encoding: "utf8",
  });
  ({ diagnostics } = JSON.parse(stdout));
}, 120_000);

test.each(VIOLATIONS)("the linter reports a violation of its check on $check", ({ file, rule }) => {
  const codes = diagnostics.filter(({ filename }) => filename === file).map(({ code }) => code);
  expect(codes).toContainEqual(expect.stringContaining(rule));
});
