import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";
import { createResource, SPENT_RESOURCES_2014 } from "../../support/resources.ts";

const settings = { "death-rule": "last-stand", saves: 0 };

function setRage({ driver, brann }, value) {
  if (!brann.sheet2024) return brann.editSheet("class_resource", value);
  return driver.runAndSettle(() =>
    brann.sheet2024.updateStore(({ integrants }) => (integrants.integrants.rage.value = value)),
  );
}

describe.each(ENVIRONMENTS)("a Last Stand's long rest on %s", (_, environment) => {
  const is2024 = environment.sheet === 2024;
  const integrants = {
    rage: createResource("Rage", 1),
    arrows: createResource("Arrows", 4, { recoveryRate: undefined }),
  };
  const fields = is2024 ? { integrants } : SPENT_RESOURCES_2014;
  const createExpected = (rageCount) =>
    is2024 ? { Rage: rageCount, Arrows: 4 } : { class_resource: rageCount, other_resource: 4 };
  const refilled = createExpected(is2024 ? "full" : 3);

  test("refills Rage, leaves arrows, and says what is left to restore", async () => {
    const { driver, brann, card } = await createGameInLastStand(environment, fields);
    expect(await driver.wait(10_000)).toHaveNoMessages();
    expect(brann.resources).toEqual(refilled);
    expect(card.publicText).toMatch(
      is2024
        ? /given back .* each resource .* Other resources, pact slots and exhaustion are for you/
        : /given back .* class resource .* Other resources, feature uses and exhaustion are for you/,
    );
  });

  test.each(["at once", "after a restart"])("is taken back by Undo %s", async (timing) => {
    const { driver, brann, card } = await createGameInLastStand(environment, fields);
    if (timing === "after a restart") await driver.restart();
    expect(brann.resources).toEqual(refilled);
    await card.click("Undo");
    expect(await driver.wait(10_000)).toHaveNoMessages();
    expect(brann.resources).toEqual(createExpected(1));
    await expect(brann).toHaveState({ hitDice: 1, spellSlots: 1 });
  });

  test("happens once, and Undo keeps a resource that was used since", async () => {
    const setup = await createGameInLastStand(environment, fields);
    const { driver, brann, card } = setup;
    await driver.wait();
    await setRage(setup, 2);
    await driver.restart();
    await brann.sendAsPlayer("!hk status");
    expect(brann.resources).toEqual(createExpected(2));
    await card.click("Undo");
    await driver.wait(10_000);
    await expect(brann).toHaveState({ condition: "downed", resources: createExpected(2) });
  });

  test("stays after the hero's death", async () => {
    const { driver, gm, brann } = await createGameInLastStand(environment, fields);
    await driver.sendChat(gm, "!hk time 10m");
    await driver.wait(10_000);
    await expect(brann).toHaveState({ condition: "dead", resources: refilled });
  });

  test("completes after a restart that interrupts it", async () => {
    const { driver, game, brann } = await createTestGame({ ...environment, ...fields, settings });
    await driver.runAndSettle(() => game.typeInBar(brann.token, "-60"), 400);
    await driver.restart();
    await driver.wait(10_000);
    await expect(brann).toHaveState({ condition: "last-stand", resources: refilled });
  });
});

describe.each(QUIRK_PROFILES)("the 2014 sheet's class resource, with %s", (_, quirks) => {
  test.each([
    ["", 5, 5],
    [0, "@{level}", 7],
    [6, 5, 6],
    [2, "", 2],
    [2, "1d4", 2],
    [2, "lots", 2],
  ])("at %j of %j becomes %j", async (remaining, maximum, expected) => {
    const fields = { level: 7, class_resource: [remaining, maximum] };
    const { brann, card } = await createGameInLastStand({ quirks }, fields);
    expect(brann.resources).toEqual({ class_resource: expected });
    await card.click("Undo");
    expect(brann.resources).toEqual({ class_resource: remaining });
  });
});

describe.each(QUIRK_PROFILES)("the 2024 sheet's Resources, with %s", (_, quirks) => {
  const environment = { sheet: 2024, quirks };
  const partialRecovery = { type: "Calculation", calculationFormula: { flatValue: 1 } };

  test("are refilled only if a rest restores them in full", async () => {
    const resources = [
      createResource("Channel Divinity", 0, {
        recoveryRate: { "Long Rest": { type: "Full" }, "Short Rest": partialRecovery },
      }),
      createResource("Action Surge", 0, { recoveryRate: { "Short Rest": { type: "Full" } } }),
      createResource("Misty Step", 0, { recovery: "Long Rest", recoveryRate: "Full" }),
      createResource("Wand", 0, { recoveryRate: { "Long Rest": partialRecovery } }),
      createResource("Horn", 0, { recoveryRate: { Dawn: { type: "Full" } } }),
      createResource("Disabled", 0, { _enabled: false }),
    ];
    const integrants = Object.fromEntries(resources.map((resource) => [resource.name, resource]));
    const { driver, brann } = await createGameInLastStand(environment, { integrants });
    await driver.wait(10_000);
    expect(brann.resources).toEqual({
      ...{ "Channel Divinity": "full", "Action Surge": "full", "Misty Step": "full" },
      ...{ Wand: 0, Horn: 0, Disabled: 0 },
    });
  });

  const fields = { integrants: { rage: createResource("Rage", 1) } };

  test("are taken back after the sheet has replaced `full` with the maximum", async () => {
    const setup = await createGameInLastStand(environment, fields);
    await setup.driver.wait();
    await setRage(setup, 3);
    await setup.card.click("Undo");
    await setup.driver.wait(10_000);
    expect(setup.brann.resources).toEqual({ Rage: 1 });
  });

  /** Begins a Last Stand in which the sheet reverts up to `lossLimit` refills of Rage. */
  async function playWithLostUpdates(lossLimit) {
    const setup = await createTestGame({ ...environment, ...fields, settings });
    const { driver, game, brann } = setup;
    let lossCount = 0;
    const output = await driver.runAndSettle(() => {
      game.typeInBar(brann.token, "-60");
      for (let delayMs = 0; delayMs < 20_000; delayMs += 100)
        game.clock.schedule(delayMs, () => {
          if (brann.resources.Rage !== "full" || lossCount === lossLimit) return;
          lossCount++;
          brann.sheet2024.updateStore(({ integrants }) => (integrants.integrants.rage.value = 1));
        });
    }, 30_000);
    return { ...setup, output, lossCount };
  }

  test("are written again after a lost update", async () => {
    const { brann, output, lossCount } = await playWithLostUpdates(1);
    expect([lossCount, brann.resources]).toEqual([1, { Rage: "full" }]);
    expect(output.text).not.toMatch("did not take a write");
  });

  test("that the sheet keeps reverting are reported to the GM once", async () => {
    const { gm, ann, output } = await playWithLostUpdates(Infinity);
    expect(output.getTextFor(gm).match(/did not take a write.*/g)).toEqual([
      "did not take a write: refill the resources that a long rest restores.",
    ]);
    expect(output.getTextFor(ann)).not.toMatch("did not take a write");
  });
});
