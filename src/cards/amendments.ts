import type { AmendmentArguments } from "../rules/amendments/amendment.ts";
import type { AmendmentId } from "../rules/amendments/registry.ts";
import { unpackCreature } from "../rules/creature.ts";
import { getRollType } from "../rules/death-rule-registry.ts";
import { getRollTotal, type RollBonus } from "../rules/dice/dice.ts";
import { getLastRoll, isHitEntry } from "../rules/history/history-window.ts";
import type { HistoryEntry } from "../rules/history/history.ts";
import { pluralize } from "../util/text.ts";
import { ROLL_TYPE_LABELS } from "./shared-text.ts";

/** A player's request for an amendment of `entry`, on the creature called `name`. */
interface AmendmentRequest extends AmendmentArguments {
  entry: HistoryEntry;
  name: string;
}

interface AmendmentText {
  /** The label of the amendment's button on the Fix card. */
  label: string;
  /** The button's command. `#` is the placeholder for the amendment's parameter. */
  command: string;
  /** The roll query that prompts for the amendment's parameter. */
  query?: string;
  /** Replaces the preview on the Fix card when a die roll decides the result. */
  rollNote?: string;
  /** The help description. A command is generated for each amendment that has one. */
  help?: string;
  /** The name in an Undo message, for example "Undone: the shield block". */
  undoName: string;
  /** Completes "Ann asks to ", for example with "halve the hit of 21 on Brann". */
  describeRequest(request: AmendmentRequest): string;
}

const getDamage = (entry: HistoryEntry): number => (isHitEntry(entry) ? entry.action.amount : 0);

const describeHit = ({ entry, name }: AmendmentRequest): string =>
  `the hit of ${getDamage(entry)} on ${name}`;

const describeRoll = ({ entry, name }: AmendmentRequest): string =>
  `the roll of ${getRollTotal(getLastRoll(entry)!)} for ${name}`;

function describeBlockRequest(request: AmendmentRequest): string {
  const damageSuffix = request.damage === undefined ? "" : `, as a hit of ${request.damage}`;
  return `block ${describeHit(request)}${damageSuffix}`;
}

function describeGivenDie({ face, roll }: AmendmentArguments): string {
  if (roll) return `, with the ${getRollTotal(roll)} from chat`;
  return face === undefined ? "" : `, with a typed die of ${face}`;
}

export const formatBonus = (bonus: RollBonus): string =>
  bonus.dice ? bonus.label : String(bonus.flat);

const createSecondDieText = (mode: "advantage" | "disadvantage"): AmendmentText => ({
  label: `It had ${mode}`,
  command: `!deathsave ${mode}`,
  help: `Counts the ${mode === "advantage" ? "higher" : "lower"} of the two d20s that the sheet has just rolled`,
  undoName: `the ${mode}`,
  describeRequest: (request) => `count ${describeRoll(request)} as made with ${mode}`,
});

export const AMENDMENT_TEXTS: Record<AmendmentId, AmendmentText> = {
  block: {
    label: "Shield block",
    command: "!shieldblock",
    undoName: "the shield block",
    describeRequest: describeBlockRequest,
  },
  resisted: {
    label: "Block, resisted",
    command: "!shieldblock # --resist",
    query: "Damage before resistance",
    undoName: "the shield block",
    describeRequest: (request) => `${describeBlockRequest(request)}, and resist it`,
  },
  correct: {
    label: "Never went down",
    command: "!hk correct #",
    query: "The HP that this hit should have left",
    undoName: "the correction",
    describeRequest: ({ name, hp }) => `correct ${name}'s HP to ${hp}`,
  },
  "stay-up": {
    label: "Stays at 1 HP",
    command: "!deathsave stayup",
    help: "Leaves the creature at 1 HP after the hit that dropped it, as with Relentless Endurance",
    undoName: "staying at 1 HP",
    describeRequest: ({ name, entry }) =>
      `have ${name} stay at 1 HP after the hit of ${getDamage(entry)}`,
  },
  half: {
    label: "Half damage",
    command: "!hk fix half",
    help: "Halves the latest hit, as with Uncanny Dodge, Evasion or Rage",
    undoName: "the halved damage",
    describeRequest: (request) =>
      `halve ${describeHit(request)}${request.damage ? `, as a hit of ${request.damage}` : ""}`,
  },
  "same-attack": {
    label: "Same attack",
    command: "!hk fix same",
    help: "Makes one hit of the latest two, such as a sword and its poison",
    undoName: "the joining of two hits",
    describeRequest: (request) => `count ${describeHit(request)} as part of the hit before it`,
  },
  subtracted: {
    label: "Already subtracted",
    command: "!hk subtracted",
    help: "Use this if you took temporary HP off the damage yourself. The HP that you typed is kept",
    undoName: "the subtracted temporary HP",
    describeRequest: (request) =>
      `count the temporary HP as already taken off ${describeHit(request)}`,
  },
  "wrong-number": {
    label: "Wrong number",
    command: "!hk correct --damage #",
    query: "The right damage, or 0 for no hit",
    undoName: "the change of the hit's damage",
    describeRequest: (request) => `count ${describeHit(request)} as ${request.damage || "no hit"}`,
  },
  "knock-out": {
    label: "Knocked out",
    command: "!deathsave knockout",
    help: "Makes the hit that dropped the creature a knock-out, which leaves it stable at 0 HP",
    undoName: "the knock-out",
    describeRequest: (request) => `count ${describeHit(request)} as a knock-out`,
  },
  critical: {
    label: "Was a critical",
    command: "!deathsave crit",
    help: "Counts the latest hit at 0 HP as a critical hit",
    undoName: "the critical hit",
    describeRequest: (request) => `count ${describeHit(request)} as critical`,
  },
  "set-role": {
    label: "Make death saves",
    command: "!deathsave hero",
    undoName: "the change of role",
    describeRequest: ({ name }) => `have ${name} make death saves`,
  },
  "had-rested": {
    label: "Had rested",
    command: "!hk fix rested",
    help: "Use this if the hero had rested before the latest knock-down. It takes away the failures that were carried into it",
    undoName: "the rest before the knock-down",
    describeRequest: ({ name, entry }) =>
      `count ${name} as having rested, which takes away ${pluralize(entry.before.carriedFailures ?? 0, "carried failure")}`,
  },
  "up-at-one": {
    label: "Up at 1 HP",
    command: "!hk fix up",
    help: "After a Downed hero's short rest on the sheet, sets them to 1 HP plus the healing that they entered in it",
    undoName: "getting up in the rest",
    describeRequest: ({ name }) => `have ${name}'s short rest take them to 1 HP`,
  },
  advantage: createSecondDieText("advantage"),
  disadvantage: createSecondDieText("disadvantage"),
  exhaustion: {
    label: "Take off exhaustion",
    command: "!deathsave exhausted",
    help: "Subtracts the 2024 exhaustion penalty from the latest roll, if the sheet has not",
    undoName: "the exhaustion",
    describeRequest: (request) =>
      `take ${getLastRoll(request.entry)!.exhaustion} for exhaustion off ${describeRoll(request)}`,
  },
  bonus: {
    label: "Add a bonus",
    command: "!deathsave add #",
    query: "Bonus, such as 3 or 1d4",
    help: "Adds a bonus, such as 3 or 1d4, to the save or check that has just failed",
    undoName: "the added bonus",
    describeRequest: (request) => `add ${formatBonus(request.bonus!)} to ${describeRoll(request)}`,
  },
  reroll: {
    label: "Reroll",
    command: "!deathsave reroll",
    rollNote: "A new d20 takes its place, as with Inspiration or Lucky",
    help: "Rolls the d20 of a failed save or check again, as with Inspiration or Lucky",
    undoName: "the reroll",
    describeRequest: (request) => `reroll ${describeRoll(request)}${describeGivenDie(request)}`,
  },
  "use-roll": {
    label: "Use this roll",
    command: "!deathsave use",
    undoName: "the second roll",
    describeRequest: (request) =>
      `use the ${getRollTotal(request.roll!)} from chat in place of ${describeRoll(request)}`,
  },
  "late-roll": {
    label: "Roll it now",
    command: "!deathsave late",
    rollNote:
      "It counts from when it was due. For a real die, type !deathsave late --roll and its face",
    help: "Makes a save or check that was never rolled. It counts from when it was due",
    undoName: "the late roll",
    describeRequest: (request) =>
      `make the ${ROLL_TYPE_LABELS[getRollType(unpackCreature(request.entry.before))].name} that ${request.name} never rolled${describeGivenDie(request)}`,
  },
  "same-roll": {
    label: "That was the same roll",
    command: "!deathsave same",
    help: "Counts a roll and the box that the player ticked for it as one",
    undoName: "counting the tick and the roll as one",
    describeRequest: ({ name }) => `count ${name}'s tick and the roll as one`,
  },
};
