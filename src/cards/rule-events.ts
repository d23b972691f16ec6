import type { BoxCounts } from "../rules/creature.ts";
import { getDeathRule } from "../rules/death-rule-registry.ts";
import { isApparentlyDying } from "../rules/display/secrets.ts";
import { LAST_STAND_DC, MINUTES_AFTER_LAST_STAND } from "../rules/last-stand/last-stand.ts";
import type { DeathCause, HpFieldName, RuleEvent } from "../rules/rule-event.ts";
import { toNumber } from "../util/number.ts";
import { pluralize } from "../util/text.ts";
import { formatDuration, renderBold, renderRollBreakdown } from "./components.ts";
import { html, type HtmlContent } from "./html.ts";
import { renderLastStandIntro } from "./last-stand.ts";
import { formatSkillName, ROLL_TYPE_LABELS } from "./shared-text.ts";
import { describeShieldRepairViolation } from "./shield.ts";
import { describeUndoneAction } from "./undo-descriptions.ts";
import type { CreatureView } from "./view-models.ts";

const DEATH_CAUSE_TEXTS: Record<DeathCause, string> = {
  failures: "Dies: three failed death saves.",
  massive: "Dies: the damage left over is as much as the maximum HP.",
  "minus-maximum": "Dies: HP is at minus the maximum.",
  drained: "Dies: the maximum HP is 0.",
  killed: "Dies.",
  "passed-away": "Passes away.",
  faded: "Dies: the minutes have run out.",
};

const CANNOT_ACT_TEXT = "cannot act or move, but can speak and handle objects in their space.";

const FIELD_LABELS: Record<string, string | undefined> = {
  hp: "HP",
  saves: "Death Saves",
  carried: "carried failures",
  "shield-hp": "the shield's HP",
  proficient: "shield proficiency",
  tools: "tool proficiency",
};

const describeBoxes = ({ successes, failures }: BoxCounts, { creature }: CreatureView): string =>
  getDeathRule(creature).saves?.boxesArePool
    ? `${successes + failures} of 6, which leaves ${pluralize(6 - successes - failures, "Death Save")}`
    : `${pluralize(successes, "success")}, ${pluralize(failures, "failure")}`;

const describeHpDelta = (delta: number): string =>
  `${Math.abs(delta)} ${delta < 0 ? "damage" : "healing"}`;

function describeInvalidText(
  { field, text }: { field: HpFieldName; text: string },
  { creature }: CreatureView,
): string {
  const result = {
    hp: "the HP is put back",
    tempHp: "the temporary HP is put back",
    maxHp: `the maximum HP still counts as ${creature.maxHp}`,
  }[field];
  if (!text) return `A blank is no number, so ${result}.`;
  const quotedText = `"${text.slice(0, 40)}"`;
  return toNumber(text) === undefined
    ? `${quotedText} is no number, so ${result}.`
    : `${quotedText} could be a change or a total, so ${result}. Type the new total.`;
}

const renderRollOutcome = ({ passed, dc }: { passed: boolean; dc: number }): HtmlContent =>
  html` against DC ${dc}: ${renderBold(passed ? "success" : "failure")}.`;

type EventText<Type extends RuleEvent["type"]> =
  string | ((event: RuleEvent & { type: Type }, view: CreatureView) => HtmlContent);

/** The mapped type makes a missing event type a compile error. */
const EVENT_TEXTS: { [Type in RuleEvent["type"]]: EventText<Type> } = {
  absorbed: ({ absorbed, amount }) => `Temporary HP absorbs ${absorbed} of ${amount} damage.`,
  blocked({ amount, dr, shield, wielder, taken }, view) {
    const calculation = `${amount} - ${dr} DR = ${amount - dr}: shield ${shield}, ${view.name} ${wielder}`;
    const result = amount === dr ? `Its DR stops all ${amount} damage` : calculation;
    return [renderBold("Shield block. "), result, taken !== wielder && `, halved to ${taken}`, "."];
  },
  "shield-destroyed": (_, view) => [
    renderBold("The shield is destroyed. "),
    view.unequipsShield ? "It is unequipped on the sheet, and AC follows." : "Lower AC by hand.",
  ],
  "knocked-down": ({ amount, from }) => `Takes ${amount} damage at ${from} HP and goes down.`,
  damaged: ({ amount, from }) => `Takes ${amount} damage at ${from} HP.`,
  "stayed-up": ({ amount, from }) => [
    `Takes ${amount} damage at ${from} HP, and `,
    renderBold("stays at 1 HP"),
    ".",
  ],
  bled: ({ amount, sides }) => `Bleeds for ${amount} damage (1d${sides}).`,
  "bled-out": ({ turns, amount }) => `Bleeds for ${pluralize(turns, "turn")}: ${amount} damage.`,
  healed: ({ from, amount }) => `Healed: ${from} + ${amount} = ${from + amount} HP.`,
  "hit-at-zero": ({ amount, failures }) =>
    `${failures > 1 ? "Critical hit" : "Hit"} for ${amount} at 0 HP: ${pluralize(failures, "failure")}.`,
  "save-due": "A death save is due.",
  "check-due": ({ dc }) => `A DC ${dc} Constitution check is due.`,
  unconscious: ({ sides }) => `Unconscious, and bleeding 1d${sides} each turn.`,
  rolled({ rollType, roll, passed, dc }) {
    const isSave = rollType === "death-save";
    const naturalNote =
      isSave && { 1: " A natural 1 counts twice.", 20: " A natural 20!" }[roll.natural];
    const { title } = ROLL_TYPE_LABELS[rollType];
    return html`${title}: ${renderRollBreakdown(roll)}${renderRollOutcome({ passed, dc })}${naturalNote}`;
  },
  "roll-overtaken"({ rollType }, { creature }) {
    const { name } = ROLL_TYPE_LABELS[rollType];
    const subject = isApparentlyDying(creature) ? `An earlier ${name}` : `The ${name} that was due`;
    return `${subject} was never rolled.`;
  },
  medicine: ({ helperName, roll, passed, dc }) =>
    html`${helperName} tries Medicine: ${renderRollBreakdown(roll)}${renderRollOutcome({ passed, dc })}`,
  "starts-with": ({ count }) => `Starts with ${pluralize(count, "carried failure")}.`,
  carries: ({ count }) => `Carries ${pluralize(count, "failure")} into the next knock-down.`,
  cleared: ({ count }) =>
    `Clears ${count ? pluralize(count, "carried failure") : "the count of knock-downs"}.`,
  "save-lost": ({ count }) => [renderBold("A Death Save is gone for good. "), `${count} left.`],
  "wakes-in": ({ count }) => `Wakes with 1 HP in ${pluralize(count, "hour")}.`,
  "last-stand": (_, view) => renderLastStandIntro(view),
  "last-stand-turn": ({ count }, view) => [
    renderBold(count > 1 ? "The first of two turns. " : "The last turn. "),
    view.creature.hp > 0
      ? `Highest dice, DC ${LAST_STAND_DC}, dodging.`
      : `Downed: ${CANNOT_ACT_TEXT}`,
  ],
  spent: (_, view) => [
    renderBold("The Last Stand wears off. "),
    `AC is 0${view.writesAc ? "" : " (not written to the sheet)"}, every saving throw fails, `,
    `and nothing heals. ${MINUTES_AFTER_LAST_STAND} minutes are left, at most.`,
  ],
  died: ({ cause }) => renderBold(DEATH_CAUSE_TEXTS[cause]),
  revealed: ({ isDead }) =>
    renderBold(
      isDead ? "Has died: three failed death saves." : "Is stable: three successful death saves.",
    ),
  "boxes-synced": ({ boxes }, view) =>
    `Counted the boxes ticked on the sheet: ${describeBoxes(boxes, view)}.`,
  "boxes-reverted": ({ boxes }, view) =>
    `The sheet's boxes were cleared to ${describeBoxes(boxes, view)}. That would give back something lost, so the ticks are put back until you accept it.`,
  "hp-synced": ({ from, to }) => `While HardKnocks was off, HP went from ${from} to ${to}.`,
  "temp-hp-synced": ({ from, to }) =>
    `While HardKnocks was off, temporary HP went from ${from} to ${to}.`,
  "ambiguous-edit": ({ from, to }) =>
    `The bar and the sheet were out of step, and going from ${from} to ${to} was counted as ${describeHpDelta(to - from)}.`,
  "ambiguous-healing": ({ from, maxHp }) =>
    `Counted as full HP. But the sheet showed 0 when the HP was ${from}, so healing of only ${maxHp} would look the same, and would leave ${from + maxHp} HP.`,
  "invalid-text": describeInvalidText,
  rested: ({ long, onSheet }) =>
    `Takes a ${long ? "long" : "short"} rest${onSheet ? " on the sheet" : ""}.`,
  "time-passed": ({ seconds }) => `Time passes: ${formatDuration(seconds)}.`,
  repaired: ({ amount }) => `The shield is mended by ${amount} HP.`,
  "not-repaired": ({ violation, tool }) =>
    `The shield is not mended: ${describeShieldRepairViolation(violation, tool)}.`,
  equipped: ({ shield }) =>
    shield ? `Takes up a new shield (${shield.material}).` : "Has no shield now.",
  allowed: ({ skill }) => `May roll ${formatSkillName(skill)} for the next initiative.`,
  set({ field, value }) {
    if (field === "role") return `Counts as a ${value} from now on.`;
    return `The GM sets ${FIELD_LABELS[field] ?? field} to ${value}.`;
  },
  corrected: ({ from, to }) =>
    from === to
      ? `Corrected: HP stays at ${to}.`
      : `Corrected to one change, from ${from} to ${to} HP.`,
  "wrong-number": ({ amount }) => (amount ? `The hit was ${amount}.` : "That was no hit."),
  halved: ({ amount }) => `The hit of ${amount} does half damage.`,
  "same-attack": ({ amount }) => `The two hits were one attack, of ${amount} damage.`,
  "rejected-changes-omitted"({ damage, healing }) {
    const parts = [-damage, healing].filter(Boolean).map(describeHpDelta);
    return `Refused at the time, and still not counted: ${parts.join(" and ")}.`;
  },
  undone: ({ subject, revertsLastStand }) => [
    `Undone: ${describeUndoneAction(subject)}`,
    subject.isTopRowChanged && ", since another row is now on top",
    revertsLastStand && ", and with it the whole Last Stand",
    ".",
  ],

  "check-reminder": "The Constitution check is still due. Roll it before playing this turn.",
  "late-roll": "A late roll counts from when it was due, so what followed is worked out again.",
  "no-longer-stable": "Is no longer stable.",
  "save-at-once": "Has gone down too often, and makes a death save right away.",
  conscious: `Stays conscious: ${CANNOT_ACT_TEXT}`,
  "downed-turn": `Downed on their turn: ${CANNOT_ACT_TEXT}`,
  "downed-in-last-stand": `Downed, while the two turns still pass: ${CANNOT_ACT_TEXT}`,
  "late-turn": "The tracker has moved past their turn, so that turn is played now.",
  stable: "Stable.",
  "knocked-out": "Knocked out: the blow was not meant to kill.",
  "got-up": "Is up again, and prone.",
  waking: "Above 0 HP, and prone. Will spend their next turn waking up.",
  "waking-turn": "Spends this turn waking up.",
  awake: "Wakes up, and can act.",
  recovered: "Is up again.",
  resurrected: "Returns to life.",
  raised: "That brings them back to life, at no cost.",
  fading: `Sinks down: ${CANNOT_ACT_TEXT}`,
  "already-at-maximum":
    "Healing stops at the maximum HP. Use temporary HP, or raise the maximum first.",
  "dead-not-healed": "The dead are not healed, so the HP is put back.",
  "spent-not-healed": "Nothing heals after a Last Stand, so the HP is put back.",
  "still-dying": "Skipped: still dying.",
  "check-still-due": "Skipped: the Constitution check is still due.",
  "no-tracker": "Gets no turns from the tracker. Click Next turn whenever their turn starts.",
  "still-downed":
    "A short rest takes a Downed hero to 1 HP, and Hit Dice add to that. Click Up at 1 HP to have it counted so.",
  "never-down": "Never went down, so the knock-down costs nothing.",
  "had-rested": "Had rested, and so went down with no carried failure.",
  "check-unrolled": "That blow reaches minus the maximum HP, so the check fails with no roll.",
  "no-benefits": "Is unconscious, and gets nothing from a short rest.",
  "dead-cannot-rest": "Skipped: dead.",
  "needs-hit-dice": "A short rest clears carried failures only if Hit Dice are spent.",
  replayed: "The block came in time, so what the full hit did is taken back.",
  "damage-is-lower-bound": "The hit may have been larger, since it stopped at exactly 0 HP.",
  "dying-again": "Is dying again: a failure was ticked on the sheet.",
  "hit-of-unknown-size":
    "Was hit by something that stops at 0 HP, so the damage is not known or counted.",
  "already-repaired": "This is the same rest as before, so the shield is not mended again.",
  "same-roll": "That tick was for the roll just made, so it counts once.",
  muted: "Gets no offer to block, until Mute offers is clicked again. Blocking still works.",
  unmuted: "Is offered a block after each hit again.",
  "rolled-blind": "The death save is rolled. Only the GM sees the result.",
  "already-over": "That changes nothing: the secret death saves have ended already.",
  subtracted: "Temporary HP was already subtracted, so the typed HP stands.",
  reset: "Forgotten by the script, which has taken its markers off.",
};

export function renderEventText(event: RuleEvent, view: CreatureView): HtmlContent {
  const text = EVENT_TEXTS[event.type] as EventText<RuleEvent["type"]>;
  return typeof text === "string" ? text : text(event, view);
}
