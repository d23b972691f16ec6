import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { constants, createContext, runInContext, Script } from "node:vm";
import type { ScriptHost } from "../roll20/sandbox.ts";

export const BUILT_SCRIPT = readFileSync(
  new URL("../../dist/HardKnocks.js", import.meta.url),
  "utf8",
);

const compiledScripts = new Map<string, Script>();

/** Runs scripts in a new `node:vm` context that has none of Node's globals. */
export const nodeHost: ScriptHost = {
  load(source, globals) {
    // With an ordinary global object, a script runs far faster than behind interceptors.
    const context = Object.assign(createContext(constants.DONT_CONTEXTIFY), globals);
    runInContext("delete globalThis.console", context);
    compiledScripts
      .getOrInsertComputed(source, () => new Script(source, { filename: "apiscript.js" }))
      .runInContext(context);
    return (expression) => runInContext(expression, context);
  },
  yieldToPromises: () => setImmediate(),
};
