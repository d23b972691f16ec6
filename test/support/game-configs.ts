import { ENVIRONMENTS } from "../../simulator/driver/game-driver.ts";
import { DEFAULT_QUIRKS, INVERTED_QUIRKS } from "../../simulator/roll20/quirks.ts";

export const DEATH_RULES = ["additional", "last-stand"];
export const LAST_STAND_SETTINGS = { "death-rule": "last-stand" };

export const QUIRK_PROFILES = [
  ["the usual quirks", DEFAULT_QUIRKS],
  ["every quirk reversed", INVERTED_QUIRKS],
];

/** Each environment under each death rule, as options for `createCombat`. */
export const COMBAT_CONFIGS = DEATH_RULES.flatMap((rule) =>
  ENVIRONMENTS.map(
    ([title, environment]) => [`${rule} on ${title}`, { ...environment, rule }] as const,
  ),
);

/** Each environment under each death rule, as options for `createTestGame`. */
export const GAME_CONFIGS = DEATH_RULES.flatMap((rule) =>
  ENVIRONMENTS.map(([title, environment]) => [
    `${rule} on ${title}`,
    { ...environment, settings: { "death-rule": rule } },
  ]),
);

export const GAME_CONFIGS_2024 = GAME_CONFIGS.filter(([, { sheet }]) => sheet === 2024);

/** Returns `additional` or `lastStand`, according to the death rule in `settings`. */
export const selectByDeathRule = ({ settings }, additional, lastStand) =>
  settings["death-rule"] === "additional" ? additional : lastStand;

/** The condition of a hero who has just dropped to 0 HP. */
export const getZeroHpCondition = (rule) => (rule === "last-stand" ? "downed" : "dying");
