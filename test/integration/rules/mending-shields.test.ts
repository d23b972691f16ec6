import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createGameWithHitDice,
  createGameWithShield,
  openShieldCard,
} from "../../support/game-setups.ts";

describe.each([2014, 2024])("mending a shield on the %i sheet", (sheet) => {
  async function createGameWithDamagedShield(shield, tools) {
    const testGame = await createTestGame({ sheet, shield, tools });
    await testGame.brann.sendAsGm("!hk set shield-hp 2");
    return testGame;
  }

  test.each([
    ["Holzschild", "Holzschnitzwerkzeug", "Schmiedewerkzeug"],
    ["Schild", "Schmiedewerkzeug", "Holzschnitzwerkzeug"],
    ["Bouclier en bois", "Outils de menuisier", "Outils de charpentier"],
    ["Bouclier", "Outils de forgeron", "Outils de voleur"],
    ["Escudo de madera", "Herramientas de tallador de madera", "Herramientas de herrero"],
    ["Escudo", "Herramientas de herrero", "Herramientas de ladrón"],
    ["Escudo de madeira", "Ferramentas de entalhador", "Ferramentas de ferreiro"],
    ["Escudo", "Ferramentas de ferreiro", "Ferramentas de ladrão"],
    ["Scudo di legno", "Strumenti da intagliatore", "Strumenti da fabbro"],
    ["Drewniana tarcza", "Narzędzia snycerskie", "Narzędzia kowalskie"],
    ["Träsköld", "Träsnidarverktyg", "Smedsverktyg"],
    ["Щит", "Инструменты кузнеца", "Инструменты резчика по дереву"],
    ["木盾", "木雕工具", "铁匠工具"],
  ])("%s requires %s, not %s", async (shield, requiredTool, wrongTool) => {
    for (const [tool, hp] of [
      [requiredTool, 6],
      [wrongTool, 2],
    ]) {
      const { brann } = await createGameWithDamagedShield(shield, [tool]);
      await brann.sendAsGm("!hk rest short");
      await expect(brann).toHaveState({ shield: { hp } });
    }
  });

  test("a rest on the sheet does not repeat the reason that mending failed", async () => {
    const { driver, brann } = await createGameWithDamagedShield("Shield", []);
    expect((await brann.sendAsGm("!hk rest short")).text).toMatch("smith's tools");
    await driver.restart();
    expect((await brann.clickSheet("hit die")).text).not.toMatch("not mended");
    await brann.sendAsGm("!hk set shield-hp 0");
    expect((await brann.sendAsGm("!hk rest short")).text).toMatch("not mended: it is destroyed");
    expect((await brann.clickSheet("hit die")).text).not.toMatch("not mended");
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("the card states what a rest mends, and is visible to the wielder and the GM", async () => {
    const { driver, ann, bo, brann } = await createGameWithShield(environment);
    expect((await openShieldCard(brann, ann)).text).toMatch("proficiency with smith's tools");
    await brann.sendAsGm("!hk set tools yes");
    expect((await openShieldCard(brann, ann)).text).toMatch("Each rest mends 4 HP.");
    expect((await driver.sendChat(bo, "!hk status", brann)).buttonLabels).not.toContain("Shield");
  });

  describe("a rest on the sheet", () => {
    test.each([
      ["sheet gm", 14],
      ["gm sheet", 14],
      ["sheet sheet gm", 14],
      ["gm gm", 18],
      ["player gm sheet", 14],
      ["sheet long", 18],
      ["player player", 18],
      ["player gm player gm", 18],
      ["player player player", 20],
      ["sheet hit gm", 18],
      ["gm time sheet", 18],
      ["gm turn sheet", 18],
    ])("after %s, a shield at 10 HP is at %i", async (steps, hp) => {
      const { driver, gm, brann } = await createGameWithHitDice(environment, {
        hp: 12,
        shield: "Shield",
        tools: ["Smith's Tools"],
      });
      await brann.sendAsGm("!hk set shield-hp 10");
      const handlers = {
        sheet: () => brann.clickSheet("short rest", {}, 1),
        gm: () => driver.sendChat(gm, "!hk rest short"),
        player: () => brann.sendAsPlayer("!hk rest short"),
        long: () => driver.sendChat(gm, "!hk rest long"),
        hit: () => brann.typeInBar("-1"),
        time: () => driver.sendChat(gm, "!hk time 1h"),
        turn: () => brann.sendAsGm("!hk turn"),
      };
      for (const step of steps.split(" ")) await handlers[step]();
      await expect(brann).toHaveState({ shield: { hp } });
    });
  });

  test.each([
    [["Smith's Tools"], "the same rest as before"],
    [[], "takes proficiency with smith's tools"],
  ])("a second rest reports why it mends nothing, with %j", async (tools, reason) => {
    const { brann } = await createTestGame({ ...environment, shield: "Shield", tools });
    await brann.sendAsGm("!hk set shield-hp 5");
    await brann.sendAsGm("!hk rest short");
    expect(
      (
        await (tools.length
          ? brann.sendAsPlayer("!hk rest short")
          : brann.sendAsGm("!hk rest short"))
      ).text,
    ).toMatch(reason);
  });
});
