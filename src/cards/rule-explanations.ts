import { type Creature, MAX_CARRIED_FAILURES } from "../rules/creature.ts";
import { DEATH_RULES, getDeathRule } from "../rules/death-rule-registry.ts";
import { MEDICINE_DC } from "../rules/death-rule.ts";
import { BLEEDING_DIE_SIDES } from "../rules/last-stand/downed.ts";
import { LAST_STAND_DC, MINUTES_AFTER_LAST_STAND } from "../rules/last-stand/last-stand.ts";
import type { Settings } from "../rules/settings.ts";
import { pluralize } from "../util/text.ts";

interface RuleExplanation {
  title: string;
  /** The short description on the welcome card. */
  summary: string;
  /** The help handout's text. */
  paragraphs: string[];
}

const explainDeathSaves = (settings: Settings): string[] => [
  `At 0 HP you are dying. At the start of each of your turns, roll a d20: ${settings["save-dc"]} or more succeeds. Three successes make you stable, and three failures kill. A natural 1 is two failures; a natural 20 gives you 1 HP.`,
  "A hit at 0 HP is a failure, or two if critical. If the damage left over at 0 HP is as much as your maximum HP, you die.",
  `A DC ${MEDICINE_DC} Medicine check stabilizes you, and you wake with 1 HP after 1d${DEATH_RULES.standard.stableHoursDieSides} hours.`,
];

const RULE_EXPLANATIONS: Record<Settings["death-rule"], (settings: Settings) => RuleExplanation> = {
  standard: (settings) => ({
    title: "Death saves",
    summary: "plain 5e",
    paragraphs: explainDeathSaves(settings),
  }),
  additional: (settings) => ({
    title: "Additional death saves",
    summary: "each time a hero gets up, they carry one failure into the next knock-down",
    paragraphs: [
      ...explainDeathSaves(settings),
      `Each time you get up from 0 HP you carry one more failure, ${MAX_CARRIED_FAILURES} at most, and your next knock-down starts with them. From knock-down number ${settings["immediate-save"]}, you also make a save right away.`,
      "A long rest clears all that, as does a short rest in which you spend Hit Dice. A rest on your sheet counts only if you spend Hit Dice, or regain them while at full HP. Otherwise, click the rest in the menu.",
    ],
  }),
  "last-stand": ({ saves, healing, "check-dc": dc }) => ({
    title: "Death Saves & Last Stands",
    summary: "a pool of saves for the whole campaign, and a heroic end",
    paragraphs: [
      `You start with ${pluralize(Number(saves), "Death Save")}, and no rest refills them. HP goes below 0, and at minus your maximum you die.`,
      `At 0 HP or less you are Downed, and make a DC ${dc} Constitution check. Succeed, and you stay conscious, though you cannot act or move. Fail, and you lose a Death Save, fall unconscious, and bleed 1d${BLEEDING_DIE_SIDES} a turn until a DC ${MEDICINE_DC} Medicine check stabilizes you.`,
      `Healing counts ${healing === "add" ? "up from your negative HP" : "from 0"}. If you were unconscious, you spend your next turn waking up.`,
      `Fail with no Death Save left, and you make a Last Stand: a long rest at once, then two turns of dodging, DCs of ${LAST_STAND_DC}, and every die on its highest face. After that your AC is 0 and nothing heals you. When your next turn starts you are fading: Downed, at 0 HP. You die within ${MINUTES_AFTER_LAST_STAND} minutes, for good.`,
    ],
  }),
  off: () => ({
    title: "No death rule",
    summary: "nothing happens at 0 HP",
    paragraphs: ["HardKnocks does nothing when a hero drops to 0 HP."],
  }),
};

export const explainDeathRule = (
  settings: Settings,
  ruleName = settings["death-rule"],
): RuleExplanation => RULE_EXPLANATIONS[ruleName](settings);

const FAILED_CHECK_TEXTS = {
  "lose-save": "costs a Death Save",
  unconscious: "knocks them out",
  "last-stand": "starts a Last Stand",
};

/** Completes "Next knock-down: ". Returns "" if the next knock-down has no extra cost. */
export function describeNextKnockDown(creature: Creature, settings: Settings): string {
  const forecast = getDeathRule(creature).forecastKnockDown(creature, settings);
  if (!forecast) return "";
  if (forecast.type === "check") return `a failed check ${FAILED_CHECK_TEXTS[forecast.onFailure]}`;
  const costs = [
    forecast.carriedFailures > 0 && pluralize(forecast.carriedFailures, "failure"),
    forecast.hasImmediateSave && "a save right away",
  ].filter(Boolean);
  return costs.length ? `starts with ${costs.join(" and ")}` : "";
}
