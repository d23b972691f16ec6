import { constants, createContext, runInContext } from "node:vm";
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT, nodeHost } from "../../simulator/driver/node-host.ts";

const context = createContext(constants.DONT_CONTEXTIFY);
// Capturing stack traces is slow. With `COLD=1`, tests run on `nodeHost`, which captures them.
runInContext("delete globalThis.console; Error.stackTraceLimit = 0", context);
const compiledBySource = new Map();

/**
 * Runs the script as a function of Roll20's globals, always in the same bare context. Each run has
 * variables of its own, but V8 keeps the optimized code, where a new context would start cold.
 */
export const warmHost = {
  ...nodeHost,
  load(source, globals) {
    const globalNames = String(Object.keys(globals));
    const compiledByGlobalNames = compiledBySource.getOrInsert(source, {});
    compiledByGlobalNames[globalNames] ??= runInContext(
      `({ ${globalNames} }) => {${source}\nreturn (expression) => eval(expression);}`,
      context,
      { filename: "apiscript.js" },
    );
    return compiledByGlobalNames[globalNames](globals);
  },
};

// Other scripts change prototypes and globals, so a game that has one gets a context of its own.
if (!process.env.COLD)
  GameDriver.host = {
    ...nodeHost,
    load: (source, globals) =>
      (source === BUILT_SCRIPT ? warmHost : nodeHost).load(source, globals),
  };
