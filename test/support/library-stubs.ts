// Stubs of scripts in Roll20's library that have no hook. Each has only the global, the `state` and
// the behaviour that affect HardKnocks.
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";
import { createCommandSource } from "./script-stubs.ts";

/** Each function returns the `scripts` of a game that has HardKnocks and `otherScripts`. */
export const INSTALL_ORDERS = [
  ["before", (...otherScripts) => [...otherScripts, BUILT_SCRIPT]],
  ["after", (...otherScripts) => [BUILT_SCRIPT, ...otherScripts]],
];

const CLAMPED_DAMAGE_COMMAND = createCommandSource(
  "!hurt",
  `for (const token of tokens)
    token.set("bar1_value", Math.max(0, Number(token.get("bar1_value")) - Number(args[0])));`,
);

/** The 5E kits share `KitHooks`, and register in it only once the sandbox is ready. */
export const createKitStub = (key) => `
  var KitHooks = KitHooks || {};
  on("ready", () => { KitHooks.kits = { ...KitHooks.kits, ${key}: {} }; });`;

/** `!mend N` heals a 2024 hero, unless the death save boxes are open. */
const COMBAT_ASSISTANT_HEAL_COMMAND = createCommandSource(
  "!mend",
  `const characterId = tokens[0].get("represents");
  const [store] = findObjs({ type: "attribute", characterid: characterId, name: "store" });
  const { currentHP, deathSaves } = store.get("current").hitpoints;
  if (currentHP > 0 || !deathSaves?.open)
    setComputed({ characterId, property: "hp", args: [currentHP + Number(args[0])] });`,
);

/** By library name. Each handles `!hurt N` by subtracting N HP, but stops at 0. */
export const CLAMPING_SCRIPT_STUBS = {
  "5E 2024 Core Kit": createKitStub("core") + CLAMPED_DAMAGE_COMMAND,
  "5E 2024 GM Kit": createKitStub("gm") + CLAMPED_DAMAGE_COMMAND,
  "T&T - Combat Assistant": `const CombatAssistant = {}; ${CLAMPED_DAMAGE_COMMAND} ${COMBAT_ASSISTANT_HEAL_COMMAND}`,
  "T&T - Trinkets and Trackers": `const TnT = {}; ${CLAMPED_DAMAGE_COMMAND}`,
};

/** `!condition ROUNDS` inserts a row below that of the selected token. */
export const CONDITION_TRACKER_STUB = `
  globalThis.ConditionTracker = {};
  state.ConditionTracker = state.ConditionTracker || { config: { useMarkers: true, markers: {
    Charmed: "chained-heart", Disadvantage: "broken-heart", Exhaustion: "snail", Incapacitated: "interdiction",
    Prone: "back-pain", Stunned: "pummeled", Unconscious: "sleepy",
  } } };
  ${createCommandSource(
    "!condition",
    `const rows = JSON.parse(Campaign().get("turnorder"));
    const row = { id: "-1", pr: args[0] || "", custom: "Stunned", _ct: "ct_" + rows.length };
    rows.splice(rows.findIndex(({ id }) => id === tokens[0].id) + 1, 0, row);
    Campaign().set("turnorder", JSON.stringify(rows));`,
  )}`;

export const GAME_ASSIST_STUB = `
  globalThis.GameAssist = {};
  state.GameAssist = state.GameAssist || { ConditionAssist: { config: { enabled: true, conditions: {
    charmed: { name: "Charmed", marker: "broken-heart" },
    deafened: { name: "Deafened", marker: "edge-crack" },
    paralyzed: { name: "Paralyzed", marker: "pummeled" },
    prone: { name: "Prone", marker: "back-pain" },
  } } } };`;

export const GM_EYES_ONLY_STUB = `
  on("ready", () => { globalThis.GMEyesOnly = {}; });
  state.GMEyesOnly = state.GMEyesOnly || { config: { deathSavePrompt: true, deathSaveTurn: false } };
  ${createCommandSource("!eyesonly", `state.GMEyesOnly.config[args[1]] = args[2] === "on";`)}`;

/** As in TokenMod, the value of `!set-hp` is a change if it has a sign, unless "=" precedes it. */
export const TOKEN_MOD_SET_STUB = `
  const TokenMod = { observers: [], ObserveTokenChange: (observer) => TokenMod.observers.push(observer) };
  ${createCommandSource(
    "!set-hp",
    `const prev = copy(tokens[0]);
    const baseHp = /^[+-]/.test(args[0]) ? Number(prev.bar1_value) : 0;
    tokens[0].set("bar1_value", baseHp + Number(args[0].replace("=", "")));
    TokenMod.observers.forEach((observer) => observer(tokens[0], prev));`,
  )}`;
