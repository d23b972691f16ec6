import { isJsonObject } from "../util/json.ts";
import type { ObjectObserver, ObjectProperties, OtherScriptHooks } from "./objects.ts";
import { getGlobalState, scheduleTimeout, withErrorHandler, withEventTracing } from "./sandbox.ts";
import { addTokenObserver } from "./tokens.ts";

interface ScriptListeners {
  token: ObjectObserver;
  /** Receives the token changes of a script that never sets a bar below 0. */
  flooredToken: ObjectObserver;
  attribute: ObjectObserver;
  tracker: () => void;
}

const POLL_INTERVAL_MS = 1000;

function startPolling(task: () => void): void {
  scheduleTimeout(POLL_INTERVAL_MS, () => {
    startPolling(task);
    task();
  });
}

function subscribeToTokenChanges(listeners: ScriptListeners): void {
  const tokenObserver = withEventTracing("script:token", listeners.token);
  const tokenWriters = [
    typeof TokenMod !== "undefined" && TokenMod,
    typeof ScriptCards !== "undefined" && ScriptCards,
    typeof DeathTracker !== "undefined" && DeathTracker,
    typeof StatusInfo !== "undefined" && StatusInfo,
    typeof CombatMaster !== "undefined" && CombatMaster,
  ];
  const subscribeToScript = withErrorHandler(
    async (script: false | OtherScriptHooks | Promise<OtherScriptHooks>) => {
      // The global `ScriptCards` is a promise of its hooks.
      const hooks = await script;
      if (hooks) hooks.ObserveTokenChange?.(tokenObserver);
    },
  );
  for (const script of tokenWriters) subscribeToScript(script);

  if (typeof SmartAoE !== "undefined")
    SmartAoE.ObserveTokenChange?.(withEventTracing("script:token", listeners.flooredToken));
  if (typeof ApplyDamage !== "undefined") ApplyDamage.registerObserver?.("change", tokenObserver);
}

function subscribeToAttributeChanges(listeners: ScriptListeners): void {
  if (typeof ChatSetAttr === "undefined") return;
  const attributeObserver = withEventTracing("script:attribute", listeners.attribute);
  for (const event of ["add", "change", "destroy"])
    ChatSetAttr.registerObserver?.(event, attributeObserver);
}

function subscribeToTrackerChanges(listeners: ScriptListeners): void {
  if (typeof GroupInitiative !== "undefined") {
    GroupInitiative.ObserveTurnOrderChange?.(withEventTracing("script:tracker", listeners.tracker));
  }
  // CombatMaster's timer advances the turn with no event, hook or command.
  if (typeof CombatMaster !== "undefined") startPolling(listeners.tracker);
}

function forwardBarChangesToHealthColors(): void {
  if (typeof HealthColors === "undefined") return;
  addTokenObserver((token, prev = {}) => {
    const isChangedBarValue = (key: string): boolean =>
      /^bar\d_value$/.test(key) && prev[key] !== token.get(key);
    if (Object.keys(prev).some(isChangedBarValue)) HealthColors.Update?.(token, prev);
  });
}

/**
 * Registers `listeners` with other scripts, whose writes raise no Roll20 events. Call it after
 * `ready`, when the scripts that load after this one exist too.
 */
export function subscribeToOtherScripts(listeners: ScriptListeners): void {
  subscribeToTokenChanges(listeners);
  subscribeToAttributeChanges(listeners);
  subscribeToTrackerChanges(listeners);
  forwardBarChangesToHealthColors();
}

/** The global `HardKnocks`. If the script is installed twice, the later copy overwrites it. */
export const getInstalledScriptApi = (): ObjectProperties | undefined =>
  typeof HardKnocks === "undefined" ? undefined : HardKnocks;

/** Returns the object at `path` in `state`, or an empty object if there is none. */
export const getScriptState = (...path: string[]): ObjectProperties =>
  path.reduce((parent, key) => (isJsonObject(parent[key]) ? parent[key] : {}), getGlobalState());
