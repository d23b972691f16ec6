// The scripts that conflict with HardKnocks. `!hk check`, the table in docs/compatibility.md and
// `conflicts` in script.json are all derived from `CONFLICTING_SCRIPTS`.
import { isJsonObject } from "../util/json.ts";
import { toText } from "../util/text.ts";
import type { ObjectProperties } from "./objects.ts";
import { getScriptState } from "./scripts.ts";

// Each global is defined only if that script is installed. A top-level `const` is not a property of
// `globalThis`, so it can only be tested with `typeof`.
declare const CombatAssistant: unknown;
declare const Condefinition: unknown;
declare const ConditionTracker: unknown;
declare const GameAssist: unknown;
declare const GMEyesOnly: unknown;
declare const InitiativePulse: unknown;
declare const KitHooks: { kits?: ObjectProperties };
declare const TnT: unknown;

/** A conflict over heroes at 0 HP. It matters only under a death rule that has saves. */
export interface ZeroHpConflict {
  /** A sentence whose subject, the script's name, is omitted. */
  problem: string;
  /** Plain text, in which backticks enclose a command. */
  remedy: string;
  /** Maps each button's label to its command. */
  buttons?: Record<string, string>;
  /** Whether the installed version and configuration have the conflict. Omitted if all do. */
  isActive?: () => boolean;
}

/** Maps each condition's name to the tag of its marker. */
type MarkerTagsByCondition = ObjectProperties;

export interface ConflictingScript {
  /** The name in Roll20's script library. */
  name: string;
  /** Tests a global, since a script's `state` remains after it is uninstalled. */
  isInstalled: () => boolean;
  conflicts?: ZeroHpConflict[];
  /** Returns the script's markers. The remedy for a shared one is always to change ours. */
  getMarkers?: () => MarkerTagsByCondition;
}

const CLAMPS_AT_ZERO: ZeroHpConflict = {
  problem:
    "stops a bar at 0 and tells no other script, so its hits on a hero who is down are lost.",
  remedy:
    "When it fells a hero, click Give the damage. While a hero is down, type damage and healing into the bar.",
};

/** The 5E kits share one global, in which each registers its `key`. */
const isKitInstalled = (key: string): boolean =>
  typeof KitHooks !== "undefined" && !!KitHooks.kits?.[key];

/** The condition markers of the 5E kits, which have no setting for them. */
const KIT_MARKERS = {
  Blinded: "bleeding-eye",
  Charmed: "chained-heart",
  Concentration: "stopwatch",
  Deafened: "edge-crack",
  Exhaustion: "half-haze",
  Frightened: "screaming",
  Grappled: "grab",
  Incapacitated: "interdiction",
  Invisible: "ninja-mask",
  Paralyzed: "padlock",
  Petrified: "white-tower",
  Poisoned: "chemical-bolt",
  Prone: "arrowed",
  Restrained: "fishing-net",
  Stunned: "pummeled",
  Unconscious: "sleepy",
};

/** Converts `conditions`, whose values each have a `name` and a marker's tag in `tagKey`. */
const indexMarkersByName = (conditions: object, tagKey: string): MarkerTagsByCondition =>
  Object.fromEntries(
    Object.values(conditions)
      .filter(isJsonObject)
      .map((condition) => [toText(condition.name), condition[tagKey]]),
  );

// DeathTracker 1.0 and HealthColors 2.5 share one setting for which of them handles death saves.
const isNewDeathTracker = (): boolean =>
  typeof DeathTracker !== "undefined" && !!DeathTracker.ownersChanged;
const hasDeathSaveOwner = (): boolean => getScriptState("ModOwners").deathSaves !== "off";

export const CONFLICTING_SCRIPTS: ConflictingScript[] = [
  {
    name: "5E 2024 Class Kits",
    isInstalled: () => isKitInstalled("class"),
    getMarkers: () => ({
      ...KIT_MARKERS,
      "Dragon Wings": "fluffy-wing",
      "Hunter's Mark": "archery-target",
      "Innate Sorcery": "lightning-helix",
      Rage: "strong",
      "Reckless Attack": "skull",
    }),
  },
  {
    name: "5E 2024 Core Kit",
    isInstalled: () => isKitInstalled("core"),
    conflicts: [CLAMPS_AT_ZERO],
    getMarkers: () => KIT_MARKERS,
  },
  {
    name: "5E 2024 GM Kit",
    isInstalled: () => isKitInstalled("gm"),
    conflicts: [CLAMPS_AT_ZERO],
  },
  {
    name: "5E 2024 Spell Kit",
    isInstalled: () => isKitInstalled("spell"),
    getMarkers: () => ({ ...KIT_MARKERS, "a spell's effect": "aura" }),
  },
  {
    name: "5th Edition OGL by Roll20 Companion",
    // It has no global, so its state is the only evidence.
    isInstalled: () => "deathsavetracking" in getScriptState("FifthEditionOGLbyRoll20"),
    conflicts: [
      {
        problem:
          "ticks and clears the same death save boxes. No save counts twice, but its messages disagree with the cards.",
        remedy: "Turn off its death save tracking.",
        buttons: { "Turn it off": "!deathsavetracking off" },
        isActive: () => getScriptState("FifthEditionOGLbyRoll20").deathsavetracking !== "off",
      },
    ],
  },
  {
    name: "autoButtons",
    isInstalled: () => !!API_Meta.autoButtons,
    conflicts: [
      {
        problem: "stops damage at 0, and misreads a negative bar when it heals.",
        remedy: "Turn on both its overkill and its overheal.",
        buttons: { "Turn them on": "!autobut --overkill true --overheal true" },
        isActive() {
          const { overkill, overheal } = getScriptState("autoButtons", "settings");
          return !(overkill && overheal);
        },
      },
    ],
  },
  {
    name: "CombatMaster",
    isInstalled: () => typeof CombatMaster !== "undefined",
    getMarkers: () =>
      indexMarkersByName(getScriptState("COMBATMASTER", "config", "conditions"), "icon"),
  },
  {
    name: "Condefinition",
    isInstalled: () => typeof Condefinition !== "undefined",
    // Its defaults. A GM's changes are in a handout, and are not read.
    getMarkers: () => ({
      "Bardic Inspiration": "black-flag",
      Blinded: "bleeding-eye",
      Bloodied: "pummeled",
      Burrowing: "edge-crack",
      Charmed: "chained-heart",
      Concentration: "death-zone",
      Confused: "rolling-bomb",
      Deafened: "overdrive",
      Diseased: "radioactive",
      Dodging: "tread",
      Ethereal: "angel-outfit",
      Exhaustion: "half-haze",
      Flying: "fluffy-wing",
      Frightened: "screaming",
      "full cover": "bolt-shield",
      Grappled: "grab",
      "half cover": "broken-shield",
      Haste: "stopwatch",
      "Hexblade's Curse": "all-for-one",
      Hexed: "lightning-helix",
      Incapacitated: "interdiction",
      Inspiration: "flying-flag",
      Invisible: "ninja-mask",
      Marked: "archery-target",
      Paralyzed: "aura",
      Petrified: "chemical-bolt",
      Poisoned: "skull",
      Raging: "strong",
      Restrained: "cobweb",
      Slowed: "snail",
      Stunned: "broken-skull",
      "temporary HP": "broken-heart",
      Torch: "frozen-orb",
    }),
  },
  {
    name: "Condition Tracker",
    isInstalled: () => typeof ConditionTracker !== "undefined",
    getMarkers: () =>
      getScriptState("ConditionTracker", "config").useMarkers === false
        ? {}
        : getScriptState("ConditionTracker", "config", "markers"),
  },
  {
    name: "DeathTracker",
    isInstalled: () => typeof DeathTracker !== "undefined",
    conflicts: [
      {
        problem: "handles death saves too, or leaves them to HealthColors.",
        remedy: "Keep both scripts, but set who handles death saves to off.",
        buttons: { "Turn it off": "!deathtracker set deathSavesBy off" },
        isActive: () => isNewDeathTracker() && hasDeathSaveOwner(),
      },
      {
        problem: "marks heroes at 0 HP as dead or unconscious, in versions before 1.0.",
        remedy: "Update it to 1.0, or disable it.",
        isActive: () => !isNewDeathTracker(),
      },
    ],
  },
  {
    name: "GameAssist",
    isInstalled: () => typeof GameAssist !== "undefined",
    getMarkers() {
      const configPath = ["GameAssist", "ConditionAssist", "config"];
      if (getScriptState(...configPath).enabled === false) return {};
      return indexMarkersByName(getScriptState(...configPath, "conditions"), "marker");
    },
  },
  {
    name: "GMEyesOnly",
    isInstalled: () => typeof GMEyesOnly !== "undefined",
    conflicts: [
      {
        problem:
          "prompts for the same death saves if you have DeathTracker. On the 2014 sheet, the death saves that it rolls do not count.",
        remedy: "Use our `secret-saves` setting instead, and turn off both its prompts.",
        buttons: {
          "No prompt at 0 HP": "!eyesonly set deathSavePrompt off",
          "No prompt each turn": "!eyesonly set deathSaveTurn off",
        },
        isActive() {
          const { deathSavePrompt, deathSaveTurn } = getScriptState("GMEyesOnly", "config");
          return deathSavePrompt !== false || !!deathSaveTurn;
        },
      },
    ],
  },
  {
    name: "Aura/Tint HealthColors",
    isInstalled: () => typeof HealthColors !== "undefined",
    conflicts: [
      {
        problem: "may mark heroes at 0 HP as dying, stable or dead.",
        remedy: "Keep its auras, but set who handles death saves to off in its menu.",
        buttons: { "Open its menu": "!aura" },
        // DeathTracker's button changes the same setting.
        isActive: () => !!HealthColors.ownersChanged && !isNewDeathTracker() && hasDeathSaveOwner(),
      },
      {
        problem: "marks heroes at 0 HP as dead, in versions before 2.5.",
        remedy: "Turn off its Show Dead PC and its death save markers.",
        buttons: { "Open its menu": "!aura" },
        isActive() {
          const { auraDeadPC, deathSavesOn } = getScriptState("HealthColors");
          return !HealthColors.ownersChanged && (auraDeadPC !== false || !!deathSavesOn);
        },
      },
    ],
  },
  {
    name: "Initiative Pulse",
    isInstalled: () => typeof InitiativePulse !== "undefined",
    // It stores no `config` until the GM changes a setting.
    getMarkers: () => ({
      Concentration: getScriptState("InitiativePulse", "config").marker ?? "chained-heart",
    }),
  },
  {
    name: "SmartAoE",
    isInstalled: () => typeof SmartAoE !== "undefined",
    conflicts: [
      {
        problem: "stops a bar at 0, and does not say how much damage it dealt.",
        remedy:
          "When it fells a hero, or hits one who is down, click Give the damage. Heal a hero who is down with `!hk heal`. Leave out `--zeroHPmarker`, which marks heroes too.",
      },
    ],
  },
  {
    name: "StatusInfo",
    isInstalled: () => typeof StatusInfo !== "undefined",
    getMarkers: () => indexMarkersByName(getScriptState("STATUSINFO", "conditions"), "icon"),
  },
  {
    name: "T&T - Combat Assistant",
    isInstalled: () => typeof CombatAssistant !== "undefined",
    conflicts: [CLAMPS_AT_ZERO],
  },
  {
    name: "T&T - Trinkets and Trackers",
    isInstalled: () => typeof TnT !== "undefined",
    conflicts: [CLAMPS_AT_ZERO],
    getMarkers: () => ({ Bless: "angel-outfit" }),
  },
];

/** TurnMarker1 skips custom rows and tokens on the GM layer, unless `autoskipHidden` is false. */
export const doesTurnScriptSkipHiddenRows = (): boolean =>
  typeof TurnMarker !== "undefined" && getScriptState("TurnMarker").autoskipHidden !== false;
