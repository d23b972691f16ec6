import type {
  GameDriverOptions,
  HeroOptions,
  Settings,
} from "../../simulator/driver/base-game-driver.ts";
import { GameDriver } from "../../simulator/driver/game-driver.ts";

type CombatOptions = HeroOptions &
  Pick<GameDriverOptions, "sheet" | "quirks"> & { rule?: string; settings?: Settings };

/**
 * Starts a combat of Ann's Brann and Bo's Sable against a goblin, whose turn it is. The remaining
 * options apply to Brann.
 */
export async function createGameInCombat({
  sheet,
  quirks,
  rule = "additional",
  settings,
  ...heroOptions
}: CombatOptions = {}) {
  const driver = new GameDriver({ sheet, quirks });
  const { game, gm, ann, bo } = driver;
  const brann = driver.addHero(heroOptions);
  const sable = driver.addHero({ name: "Sable", player: bo, medicine_bonus: 3 });
  const goblin = driver.addMonster();
  await driver.start({ "death-rule": rule, ...settings });
  await driver.openTracker(sable, goblin, brann);
  await driver.clickNext();
  return { driver, game, gm, ann, bo, brann, sable, goblin };
}

/** Like `createCombat`, and Brann has a shield. */
export const createCombatWithShield = (config, options) =>
  createGameInCombat({ ...config, shield: "Shield", ...options });

/**
 * Like `createCombat`, and typing `entry` into Brann's bar has made a save or a check due. `hit` is
 * the output of that edit, and `prompt` is the output that requests the roll.
 */
export async function createCombatWithRollDue(options, entry = "0") {
  const setup = await createGameInCombat(options);
  const hit = await setup.brann.typeInBar(entry);
  const prompt = options.rule === "last-stand" ? hit : await setup.driver.clickNext();
  return { ...setup, hit, prompt };
}

/** Knocks Brann down, and returns the output that requests his roll. */
export async function triggerRollPrompt({ rule }, { driver, brann }) {
  const hit = await brann.typeInBar("-32");
  return rule === "last-stand" ? hit : driver.clickNext();
}

/** Leaves Brann dying under either `rule`, and returns the output with the Medicine button. */
export async function knockDown({ rule }, brann) {
  const hit = await brann.typeInBar("0");
  return rule === "last-stand" ? brann.sendAsPlayer("!deathsave", 2) : hit;
}

/** Like `knockDown`, but the damage exceeds his HP, and the check is failed on the sheet. */
export async function knockDownWithSheetRoll({ rule }, { brann }) {
  const hit = await brann.typeInBar("-32");
  return rule === "last-stand" ? brann.clickSheet("constitution check", {}, 2) : hit;
}
