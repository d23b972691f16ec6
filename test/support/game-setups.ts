// Setups that build on `createTestGame`: Brann, with 30 HP, against a goblin and a wolf.
import { createTestGame } from "../../simulator/driver/game-driver.ts";
import { LAST_STAND_SETTINGS } from "./game-configs.ts";

/** Brann has just been knocked down by typing `entry` into his bar. */
export async function createGameAtZeroHp(options, entry = "-30") {
  const setup = await createTestGame(options);
  await setup.brann.typeInBar(entry);
  return setup;
}

/** Brann is up again at 5 HP, with a carried failure. */
export async function createGameWithCarriedFailure(environment) {
  const setup = await createGameAtZeroHp(environment);
  await setup.brann.typeInBar("+5");
  return setup;
}

/** Brann has failed the check at 0 HP. He is bleeding or, if `saves` is 0, in a Last Stand. */
export async function createGameWithFailedCheck(environment, saves, options = {}) {
  const setup = await createGameAtZeroHp({
    ...environment,
    settings: { ...LAST_STAND_SETTINGS, saves },
    ...options,
  });
  await setup.brann.sendAsPlayer("!deathsave", 2);
  return setup;
}

/** Brann is at -1 HP, and every bleeding die rolls 1. */
export async function createGameWithBleeding(environment) {
  const setup = await createGameAtZeroHp({ ...environment, settings: LAST_STAND_SETTINGS }, "-31");
  await setup.brann.sendAsPlayer("!deathsave", 2);
  setup.game.dice.roll = () => 1;
  return setup;
}

/** Brann, short of Hit Dice and spell slots, has begun a Last Stand in the goblin's turn. */
export async function createGameInLastStand(environment, heroOptions) {
  const resources =
    environment.sheet === 2024
      ? { hit_dice_max: 6, hitDiceUsed: 5, slots: { 1: [1, 4] } }
      : { hit_dice: [1, 6], lvl1_slots_total: 4, lvl1_slots_expended: 1 };
  const settings = { ...LAST_STAND_SETTINGS, saves: 0 };
  const setup = await startCombat(
    createTestGame({
      ...environment,
      settings,
      ac: 18,
      spell_save_dc: 14,
      ...resources,
      ...heroOptions,
    }),
  );
  await setup.brann.typeInBar("-35");
  const card = await setup.brann.sendAsPlayer("!deathsave", 2);
  return { ...setup, card };
}

/** Makes `brann` dying, so that each of his turns makes a save due or causes bleeding. */
export async function startDying({ settings }, brann) {
  await brann.typeInBar("0");
  if (settings["death-rule"] === "last-stand") await brann.sendAsPlayer("!deathsave", 2);
  brann.game.dice.roll = (sides) => Math.min(sides, 3);
}

/** Opens the tracker on the goblin's turn, with Brann next. */
export async function startCombat(setupPromise) {
  const setup = await setupPromise;
  await setup.driver.openTracker(setup.goblin, setup.brann, setup.wolf);
  return setup;
}

/** Brann is dying and next in turn. The script rolls his saves, and `getSaveCount` counts them. */
export async function createGameWithAutoSaves() {
  const setup = await startCombat(createTestGame({ hp: 0, settings: { rolls: "auto" } }));
  setup.driver.queueDice(12, 2, 12, 2);
  return { ...setup, getSaveCount: () => setup.game.dice.history.length };
}

/** Brann has 2 of his 4 Hit Dice. */
export function createGameWithHitDice(environment, options = {}) {
  const hitDice =
    environment.sheet === 2024 ? { hit_dice: 2, hit_dice_max: 4 } : { hit_dice: [2, 4] };
  return createTestGame({ ...environment, ...hitDice, ...options });
}

/** Brann has been down once, and is at 5 HP. */
export async function createGameAfterKnockDown(environment, options) {
  const setup = await createGameWithHitDice(environment, options);
  for (const entry of ["0", "5"]) await setup.brann.typeInBar(entry);
  return setup;
}

/** Brann has a wooden shield, and is last in the tracker. */
export async function createGameWithShieldInCombat(options) {
  const setup = await createTestGame({ shield: "Wooden Shield", ac: 18, ...options });
  await setup.driver.openTracker(setup.goblin, setup.wolf, setup.brann);
  return setup;
}

/** Brann has `shield`, and no combat is active. */
export const createGameWithShield = (environment, shield = "Shield") =>
  createTestGame({ ...environment, shield, ac: 18 });

/** Opens the shield card from the status card of `creature`, as `player`. */
export const openShieldCard = async (creature, player) =>
  (await creature.driver.sendChat(player, "!hk status", creature)).click("Shield", player);
