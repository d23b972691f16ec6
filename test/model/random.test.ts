import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  AMENDMENT_COMMANDS,
  arbitraryAction,
  arbitraryEnvironment,
  arbitraryForwardAction,
  arbitraryOpening,
  arbitraryStateLoss,
  createCommandAction,
  MUTATING_COMMANDS,
  RUN_PARAMETERS,
} from "./random/actions.ts";
import { checkCreatures, runWithInvariants } from "./random/invariants.ts";
import { Scenario } from "./random/scenario.ts";

const arbitrarySetupActions = fc.array(arbitraryAction, { maxLength: 15, size: "max" });
const arbitraryHeroIndex = fc.nat(2);
const arbitraryDamage = fc.integer({ min: 1, max: 45 });

async function createScenario(environment, setupActions) {
  const scenario = await Scenario.create(environment);
  for (const action of setupActions) await scenario.applyAction(action);
  // Leaves no bar holding text. `!hk status` then reads any creature that was reset.
  for (const creature of scenario.creatures)
    if (Number.isNaN(creature.bar)) await creature.typeInBar("5");
  await scenario.driver.sendChat(scenario.driver.gm, "!hk status", ...scenario.creatures);
  return scenario;
}

/**
 * Creates two equal scenarios whose dice are constant, so that the order of rolls is irrelevant.
 */
async function createScenarioPair(environment, setupActions) {
  const scenarios = [
    await createScenario(environment, setupActions),
    await createScenario(environment, setupActions),
  ];
  for (const { game } of scenarios) game.dice.roll = (sides) => Math.ceil(sides / 3);
  return scenarios;
}

test("every invariant holds after each action of a random scenario", async () => {
  const arbitraryActionList = fc.array(arbitraryAction, { maxLength: 200, size: "max" });
  let actionCount = 0;
  const coveredConditions = new Set();
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitraryOpening,
    arbitraryActionList,
    async (environment, opening, actions) => {
      const scenario = await Scenario.create(environment);
      await runWithInvariants(scenario, opening);
      for (const condition of await runWithInvariants(scenario, actions))
        coveredConditions.add(condition);
      actionCount += actions.length;
    },
  );
  await fc.assert(property, { ...RUN_PARAMETERS, numRuns: 2 * RUN_PARAMETERS.numRuns });
  expect(actionCount).toBeGreaterThan(RUN_PARAMETERS.numRuns * 25);
  expect([...coveredConditions]).toEqual(
    expect.arrayContaining(["spent", "fading", "secretly dead", "secretly stable"]),
  );
  if (process.env.SCENARIOS) console.log(`${actionCount} actions applied`);
});

test("tokens and sheets match the statuses after actions that do not wait for a slow sheet", async () => {
  const arbitraryTimedActions = fc.array(
    fc.tuple(arbitraryAction, fc.constantFrom(0, 100, 400, 1000)),
    {
      maxLength: 40,
      size: "max",
    },
  );
  let skippedCount = 0;
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitraryTimedActions,
    async (environment, timedActions) => {
      const scenario = await Scenario.create(environment);
      for (const [action, delayMs] of timedActions) await scenario.applyAction(action, delayMs);
      const { text } = await scenario.driver.wait(60_000);
      // A write that is overwritten before it is read back appears lost, and is reported to the GM.
      if (text.includes("To do by hand")) skippedCount++;
      else checkCreatures(scenario, await scenario.getStatuses());
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
  if (process.env.SCENARIOS) console.log(`${skippedCount} scenarios left unchecked`);
  expect(skippedCount, "scenarios left unchecked").toBeLessThan(RUN_PARAMETERS.numRuns / 10);
});

test.each([
  ["a command", [...MUTATING_COMMANDS, "!hk reset"], 1 / 4],
  ["an amendment", AMENDMENT_COMMANDS, 1 / 8],
])("Undo restores the previous state after %s", async (_, texts, minimumUndoneRatio) => {
  const arbitraryEntries = fc.array(fc.constantFrom("-6", "-25", "-25", "+4"), { maxLength: 2 });
  const arbitraryCommands = fc.array(fc.tuple(fc.constantFrom(...texts), arbitraryDamage), {
    minLength: 4,
  });
  let commandCount = 0;
  let undoneCount = 0;
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    arbitraryHeroIndex,
    arbitraryEntries,
    arbitraryCommands,
    async (environment, setupActions, creatureIndex, entries, commands) => {
      const scenario = await createScenario(environment, setupActions);
      for (const entry of entries)
        await scenario.applyAction({ type: "bar", creatureIndex, entry });
      const getLatestUndoGroupId = () =>
        Math.max(
          0,
          ...Object.values(scenario.game.state.HardKnocks.creatures).map(
            ({ history }) => history.at(-1)?.id ?? 0,
          ),
        );
      for (const [text, amount] of commands) {
        const before = await scenario.getSnapshots();
        const previousUndoGroupId = getLatestUndoGroupId();
        await scenario.applyAction(createCommandAction(creatureIndex, text, amount));
        commandCount++;
        if (getLatestUndoGroupId() === previousUndoGroupId) continue;
        await scenario.applyAction({
          ...createCommandAction(creatureIndex, "!hk undo"),
          hasSelection: false,
        });
        expect(await scenario.getSnapshots()).toEqual(before);
        undoneCount++;
      }
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
  expect(undoneCount).toBeGreaterThan(commandCount * minimumUndoneRatio);
});

test("Wrong number equals having typed the correct number", async () => {
  let correctedCount = 0;
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    arbitraryHeroIndex,
    fc.uniqueArray(arbitraryDamage, { minLength: 2, maxLength: 2 }),
    async (environment, setupActions, creatureIndex, [typo, amount]) => {
      const [control, amended] = await createScenarioPair(environment, setupActions);
      const { bar, maxHp, condition } = await control.creatures[creatureIndex].getSnapshot();
      // Lowering HP to the maximum is not a hit, and neither is damage to the dead.
      if (bar > maxHp || condition === "dead") return;
      await control.applyAction({ type: "bar", creatureIndex, entry: `-${amount}` });
      await amended.applyAction({ type: "bar", creatureIndex, entry: `-${typo}` });
      await amended.applyAction(
        createCommandAction(creatureIndex, "!hk correct --damage #", amount),
      );
      expect(await amended.getSnapshots()).toEqual(await control.getSnapshots());
      correctedCount++;
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
  expect(correctedCount).toBeGreaterThan(RUN_PARAMETERS.numRuns / 2);
});

test("a request changes nothing until it is allowed, and then equals the GM's click", async () => {
  const arbitraryLabel = fc.constantFrom(
    "Undo",
    "Knocked out",
    "Stabilize",
    "Wrong number",
    "Resurrect",
  );
  let allowedCount = 0;
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    fc.nat(1),
    arbitraryLabel,
    async (environment, setupActions, creatureIndex, label) => {
      const [direct, requesting] = await createScenarioPair(environment, setupActions);
      const { gm, bo } = requesting.driver;
      const hit = createCommandAction(
        creatureIndex,
        "!hk damage #",
        Math.max(0, requesting.creatures[creatureIndex].bar) + 2,
      );
      const directCard = await direct.applyAction(hit);
      const requestingCard = await requesting.applyAction(hit);
      fc.pre([bo, gm].every((player) => requestingCard.getTextFor(player).includes(`[${label}]`)));
      const before = await requesting.getSnapshots();
      const request = await requestingCard.click(label, bo, { answer: "3" });
      expect(await requesting.getSnapshots()).toEqual(before);
      await request.click("Allow", gm);
      await directCard.click(label, direct.driver.gm, { answer: "3" });
      expect(await requesting.getSnapshots()).toEqual(await direct.getSnapshots());
      allowedCount++;
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
  expect(allowedCount).toBeGreaterThan(RUN_PARAMETERS.numRuns / 4);
});

test("other players see the same output for secret death saves, whatever the outcome", async () => {
  const arbitraryFaces = fc.array(fc.integer({ min: 1, max: 19 }), { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    fc.nat(2),
    fc.boolean(),
    fc.tuple(arbitraryFaces, arbitraryFaces),
    async (environment, creatureIndex, isWhispered, faceSequences) => {
      const observationsByGame = [];
      for (const faces of faceSequences) {
        const scenario = await Scenario.create({ ...environment, rule: "additional" });
        const { driver, creatures } = scenario;
        const otherPlayer = creatures[creatureIndex].player === driver.ann ? driver.bo : driver.ann;
        if (!isWhispered) await scenario.applyAction({ type: "setting", text: "secret-saves on" });
        await scenario.applyAction({ type: "tracker", move: "clear" });
        await scenario.applyAction({ type: "bar", creatureIndex, entry: "0" });
        const observations = [];
        for (const face of faces) {
          const output = await (isWhispered
            ? creatures[creatureIndex].clickSheet(
                "death save",
                { whisper: true, mode: "normal" },
                face,
              )
            : creatures[creatureIndex].sendAsPlayer(`!deathsave --roll ${face}`));
          const status = await driver.sendChat(otherPlayer, "!hk status");
          observations.push(
            output.getTextFor(otherPlayer),
            status.getTextFor(otherPlayer),
            creatures[creatureIndex].markers,
          );
        }
        observationsByGame.push(observations);
      }
      expect(observationsByGame[0]).toEqual(observationsByGame[1]);
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
});

test("a late block equals a block declared first", async () => {
  const arbitraryLaterCommands = fc.array(
    fc.constantFrom("!hk damage 4", "!hk damage 11", "!hk heal 6"),
    {
      maxLength: 3,
    },
  );
  let blockedCount = 0;
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    arbitraryHeroIndex,
    arbitraryDamage,
    arbitraryLaterCommands,
    async (environment, setupActions, creatureIndex, amount, laterCommands) => {
      const [control, amended] = await createScenarioPair(environment, setupActions);
      const offer = await amended.applyAction(
        createCommandAction(creatureIndex, `!hk damage ${amount}`),
      );
      if (!offer.buttonLabels.includes("Shield block")) return;
      await control.applyAction(createCommandAction(creatureIndex, `!shieldblock ${amount} --new`));
      for (const text of laterCommands) {
        const { text: response } = await amended.applyAction(
          createCommandAction(creatureIndex, text),
        );
        // Rejected healing is not replayed.
        if (!/not healed|Nothing heals/.test(response))
          await control.applyAction(createCommandAction(creatureIndex, text));
      }
      await offer.click("Shield block", amended.creatures[creatureIndex].player);
      await amended.driver.wait();
      // A check rolled for the knock-down that the block reverted counts for a later one.
      for (const scenario of [control, amended]) {
        const { condition } = scenario.getStoredRecord(scenario.creatures[creatureIndex]).creature;
        if (condition?.checkDue || condition?.due === "at-once")
          await scenario.applyAction(createCommandAction(creatureIndex, "!deathsave"));
      }
      expect(await amended.getSnapshots()).toEqual(await control.getSnapshots());
      blockedCount++;
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
  expect(blockedCount).toBeGreaterThan(RUN_PARAMETERS.numRuns / 4);
});

test("a restart changes no outcome", async () => {
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    arbitrarySetupActions,
    async (environment, setupActions, laterSteps) => {
      const control = await createScenario(environment, setupActions);
      const restarted = await createScenario(environment, setupActions);
      for (const action of laterSteps) {
        await restarted.driver.runAndSettle(() => restarted.game.start(), 6000);
        await control.driver.wait(6000);
        // A button has the same `offset` in both, since a restart sends no message.
        for (const scenario of [control, restarted]) await scenario.applyAction(action);
      }
      expect(await restarted.getStatuses()).toEqual(await control.getStatuses());
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
});

test("a copy or a rollback changes no outcome", async () => {
  const arbitrarySteps = fc.array(fc.tuple(arbitraryStateLoss, arbitraryForwardAction), {
    maxLength: 12,
    size: "max",
  });
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    arbitrarySteps,
    async (environment, setupActions, laterSteps) => {
      const [control, disrupted] = await createScenarioPair(environment, setupActions);
      for (const [loss, action] of laterSteps) {
        await disrupted.applyAction(loss);
        for (const scenario of [control, disrupted]) await scenario.applyAction(action);
      }
      expect(await disrupted.getSnapshots()).toEqual(await control.getSnapshots());
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
});

test("damage is the same by bar, sheet and command", async () => {
  const property = fc.asyncProperty(
    arbitraryEnvironment,
    arbitrarySetupActions,
    fc.nat(1),
    arbitraryDamage,
    async (environment, setupActions, creatureIndex, amount) => {
      const inputMethods = [
        () => createCommandAction(creatureIndex, `!hk damage ${amount}`),
        () => ({ type: "bar", creatureIndex, entry: `-${amount}` }),
        // The 2024 sheet cannot be given more damage than it has HP.
        ({ bar }) =>
          (creatureIndex === 0 || amount <= bar) && {
            type: "sheet",
            creatureIndex,
            field: "hp",
            value: bar - amount,
          },
      ];
      const results = [];
      for (const createAction of inputMethods) {
        const scenario = await createScenario(environment, setupActions);
        const { bar } = scenario.creatures[creatureIndex];
        const { maxHp } = await scenario.creatures[creatureIndex].getStatus();
        // Lowering HP to the maximum is damage only by command.
        if (bar - amount === maxHp) return;
        const action = createAction({ bar });
        if (!action) continue;
        await scenario.applyAction(action);
        results.push(await scenario.getSnapshots());
      }
      for (const result of results) expect(result).toEqual(results[0]);
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
});
