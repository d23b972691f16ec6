import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";

describe.each(GAME_CONFIGS)("with a split party under %s", (_, environment) => {
  describe.each([
    ["linked", true],
    ["unlinked", false],
  ])("a player's row is for the %s token on their own page", (_, linked) => {
    test.each([
      ["by the button", ({ initiativeCall, ann }) => initiativeCall.click("Roll initiative", ann)],
      ["by Perception", ({ brann }) => brann.clickSheet("perception")],
    ])("%s", async (_, rollInitiative) => {
      const { driver, game, gm, ann, brann } = await createTestGame({ ...environment, linked });
      const bars = linked
        ? game.getLinkedTokenProps(brann.character)
        : { bar1_value: 30, bar1_max: 30 };
      const cellarToken = driver.addToken(brann, { ...bars, _pageid: "-Cellar" });
      await driver.runAndSettle(() =>
        game.edit(game.campaign, { playerspecificpages: { [ann.id]: "-Cellar" } }),
      );
      const initiativeCall = await driver.sendChat(gm, "!hk init call");
      await rollInitiative({ initiativeCall, ann, brann });
      expect(game.tracker.rows).toMatchObject([{ id: cellarToken.id, _pageid: "-Cellar" }]);
    });
  });
});
