import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS, GAME_CONFIGS } from "../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("Undo of a party rest under %s", (_, config) => {
  async function createGameAfterPartyRest() {
    const setup = await createGameInCombat(config);
    for (const hero of [setup.brann, setup.sable]) await hero.typeInBar("-10");
    return { ...setup, card: await setup.driver.sendChat(setup.gm, "!hk rest long") };
  }
  const isCombatActive = async ({ sable }) =>
    (await sable.sendAsPlayer("!hk rest short")).buttonLabels.includes("Allow");

  test("takes back only the selected hero's part, and the fight stays over", async () => {
    const setup = await createGameAfterPartyRest();
    await setup.brann.sendAsGm("!hk undo");
    expect([setup.brann.bar, setup.sable.bar]).toEqual([20, 30]);
    expect(await isCombatActive(setup)).toBe(false);
  });

  test.each([
    ["the card's button", ({ card }) => card.click("Undo")],
    ["selecting the other hero", ({ sable }) => sable.sendAsGm("!hk undo")],
  ])("%s takes back the remainder, and resumes the fight", async (_name, undoRemainder) => {
    const setup = await createGameAfterPartyRest();
    await setup.brann.sendAsGm("!hk undo");
    await undoRemainder(setup);
    expect([setup.brann.bar, setup.sable.bar]).toEqual([20, 20]);
    expect(await isCombatActive(setup)).toBe(true);
  });
});

describe.each(GAME_CONFIGS)("under %s", (_, config) => {
  async function createGameWithSecondHero(options) {
    const setup = await createTestGame(config);
    const vesper = setup.driver.addHero({ name: "Vesper", ...options });
    await setup.driver.wait();
    return { ...setup, vesper };
  }

  describe.each([
    ["no token", null],
    ["a token on another page", { _pageid: "-Elsewhere" }],
  ])("a spare hero with %s", (_name, token) => {
    test("is named only to the GM and the player by a rest, its Undo and Status", async () => {
      const { driver, gm, ann, bo } = await createGameWithSecondHero({ token });
      for (const command of ["!hk rest short", "!hk rest long"]) {
        const card = await driver.sendChat(gm, command);
        const request = await card.click("Undo", bo);
        for (const output of [card, request, await request.click("Allow")]) {
          expect(output.getTextFor(bo)).toMatch("Brann");
          expect(output.getTextFor(bo)).not.toMatch("Vesper");
        }
      }
      const status = await driver.sendChat(bo, "!hk status");
      expect(status.text).toMatch("Brann");
      expect(status.text).not.toMatch("Vesper");
      for (const player of [gm, ann])
        expect((await driver.sendChat(player, "!hk status")).text).toMatch("Vesper");
    });

    test("is named by a rest that changed something", async () => {
      const { driver, gm } = await createGameWithSecondHero({ token, hp: 12 });
      expect((await driver.sendChat(gm, "!hk rest long")).publicText).toMatch("Vesper");
    });

    test("is no target of the player's command", async () => {
      const { driver, ann, brann, vesper } = await createGameWithSecondHero({ token });
      await driver.sendChat(ann, "!hk damage 4");
      await expect(brann).toHaveState({ hp: 26 });
      await expect(vesper).toHaveState({ hp: 30 });
    });

    test("becomes the target when the first hero is dead", async () => {
      const { driver, ann, brann, vesper } = await createGameWithSecondHero({ token });
      await brann.sendAsGm("!deathsave kill");
      await driver.sendChat(ann, "!hk damage 4");
      await expect(vesper).toHaveState({ hp: 26 });
    });
  });

  test("Which one? is asked of two heroes in view, until one is dead", async () => {
    const { driver, ann, brann, vesper } = await createGameWithSecondHero();
    expect((await driver.sendChat(ann, "!hk rest short")).text).toMatch("Which one?");
    await brann.sendAsGm("!deathsave kill");
    await vesper.typeInBar("-4");
    await driver.sendChat(ann, "!hk rest long");
    await expect(vesper).toHaveState({ hp: 30 });
  });

  test.each([true, false])(
    "Party Member adds a GM's hero to the party (linked: %s)",
    async (linked) => {
      const { driver, game, gm, bo } = await createTestGame(config);
      const coGm = game.addPlayer("Co-GM", { isGm: true });
      const vesper = driver.addHero({ name: "Vesper", hp: 12, player: coGm, linked });
      await driver.wait();
      expect((await driver.sendChat(gm, "!hk check")).text).toMatch("Vesper is not in the party");
      await driver.sendChat(gm, "!hk rest long");
      expect(vesper.bar).toBe(12);

      await driver.runAndSettle(() => game.edit(vesper.character, { inParty: true }));
      expect((await driver.sendChat(gm, "!hk check")).text).not.toMatch("not in the party");
      expect((await driver.sendChat(gm, "!hk rest long")).publicText).toMatch("Vesper");
      await expect(vesper).toHaveState({ role: "hero", bar: 30 });
      expect((await driver.sendChat(bo, "!hk status")).text).toMatch("Vesper");
    },
  );

  test("Party Member does not make a hero of an NPC", async () => {
    const { driver, game, gm, wolf } = await createTestGame(config);
    await driver.runAndSettle(() => game.edit(wolf.character, { inParty: true }));
    expect((await driver.sendChat(gm, "!hk rest long")).text).not.toMatch("Wolf");
    await expect(wolf).toHaveState({ role: "monster" });
  });

  test("!hk check names a monster with several linked tokens on one page", async () => {
    const { driver, game, gm, brann, wolf } = await createTestGame(config);
    const runCheck = async () => {
      await driver.wait();
      return (await driver.sendChat(gm, "!hk check")).text;
    };
    driver.addToken(brann);
    driver.addToken(wolf);
    driver.addToken(wolf, { ...game.getLinkedTokenProps(wolf.character), _pageid: "-Elsewhere" });
    expect(await runCheck()).toMatch("Nothing wrong");
    driver.addToken(wolf);
    expect(await runCheck()).toMatch("Several tokens of Wolf are linked");
  });
});
