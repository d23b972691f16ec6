import type { ScriptHost } from "../../roll20/sandbox.ts";

/** Runs scripts in the page, where Roll20's globals shadow the browser's. */
export const browserHost: ScriptHost = {
  load(source, sandboxGlobals) {
    // Properties that a script sets on `globalThis` must not outlive its game.
    const globals = { ...sandboxGlobals, globalThis: { ...sandboxGlobals } };
    const run = new Function(...Object.keys(globals), `${source}\nreturn (code) => eval(code);`);
    return run(...Object.values(globals));
  },
  // A message, unlike a timer, is never throttled.
  yieldToPromises: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(0);
    }),
};
