import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ADD_ROW_METHODS } from "../support/reinforcements.ts";
import {
  arbitraryD20,
  arbitraryEnvironment,
  arbitraryHeroName,
  arbitraryIndex,
  arbitraryKnockDowns,
  arbitraryOneOf,
  arbitraryOperations,
  checkInvariant,
  FAST_CHECK_PARAMETERS,
  HEROES,
  IS_LONG_RUN,
  MONSTERS,
  OPERATIONS,
  PropertyGame,
} from "./game.ts";

test("Back reverts Next, and repeating Next gives the same result", async () => {
  const arbitraryEvent = arbitraryOneOf("nothing", "restart", "late-initiative");
  let changedTurnCount = 0;
  await checkInvariant(
    [arbitraryEnvironment(), arbitraryOperations(), arbitraryKnockDowns, arbitraryEvent],
    async (environment, setupOperations, knockDowns, event) => {
      const propertyGame = await PropertyGame.create(environment);
      await propertyGame.applyOperations([
        ...setupOperations,
        ...knockDowns,
        { type: "tracker", trackerAction: "open" },
      ]);
      const { driver, game, wolf } = propertyGame;
      for (let turn = 0; turn < 5; turn++) {
        const before = await propertyGame.getHeroSnapshots();
        await driver.clickNext();
        const after = await propertyGame.getHeroSnapshots();
        const [topRow] = game.tracker.rows;
        await driver.clickBack();
        expect(await propertyGame.getHeroSnapshots()).toEqual(before);
        if (event === "restart") await driver.restart();
        // After combat has ended, an initiative roll would start a new combat instead of joining.
        if (event === "late-initiative" && propertyGame.isCombatActive)
          await wolf.sendAsGm("!hk init --roll 1 --bonus -5");
        await driver.clickNext();
        // If the new row was inserted before `topRow`, this is a different turn.
        if (game.tracker.rows[0].id !== topRow.id) continue;
        expect(await propertyGame.getHeroSnapshots()).toEqual(after);
        if (JSON.stringify(after) !== JSON.stringify(before)) changedTurnCount++;
      }
    },
  );
  if (IS_LONG_RUN) expect(changedTurnCount).toBeGreaterThan(FAST_CHECK_PARAMETERS.numRuns / 4);
});

test("reinforcements and a sort keep the current turn, and Back then reverts the same Next", async () => {
  // The first rows have 20 to 16, so a reinforcement may be highest, tied or lowest.
  const arbitraryReinforcement = fc.record({
    method: arbitraryOneOf(...Object.keys(ADD_ROW_METHODS)),
    total: fc.oneof(fc.integer({ min: 1, max: 15 }), fc.integer({ min: 16, max: 22 })),
  });
  await checkInvariant(
    [
      arbitraryEnvironment(),
      arbitraryOperations(["hit", "heal", "roll", "next"]),
      arbitraryIndex,
      fc.array(arbitraryReinforcement, { minLength: 1, maxLength: 2 }),
      fc.boolean(),
    ],
    async (environment, setupOperations, turnIndex, reinforcements, restartsSandbox) => {
      const propertyGame = await PropertyGame.create(environment);
      const { driver, game, wolf, boar } = propertyGame;
      await propertyGame.applyOperations(setupOperations);
      await driver.clickNext(1 + (turnIndex % 5));
      const before = await propertyGame.getHeroSnapshots();
      const [previousRow] = game.tracker.rows;
      await driver.clickNext();
      const after = await propertyGame.getHeroSnapshots();
      const [topRow] = game.tracker.rows;
      for (const [index, { method, total }] of reinforcements.entries()) {
        // Only a typed total can exceed 20.
        const addRow = ADD_ROW_METHODS[total > 20 ? "row" : method];
        await addRow([wolf, boar][index], total);
      }
      if (restartsSandbox) await driver.restart();
      const unsortedRows = game.tracker.rows;
      let sortedRows;
      await driver.runAndSettle(() => {
        game.tracker.sort();
        sortedRows = game.tracker.rows;
      });
      expect(game.tracker.rows).toHaveLength(5 + reinforcements.length);
      // A sort that moves the rows as Next or Back would counts as that click, and so stands.
      const mayBeMove = [1, -1].some((shift) =>
        isDeepStrictEqual(sortedRows, [
          ...unsortedRows.slice(shift),
          ...unsortedRows.slice(0, shift),
        ]),
      );
      if (mayBeMove && isDeepStrictEqual(game.tracker.rows, sortedRows)) return;
      expect(game.tracker.rows[0]).toEqual(topRow);
      expect(await propertyGame.getHeroSnapshots()).toEqual(after);
      // Back cannot return to `previousRow` past a reinforcement that now follows it.
      if (game.tracker.rows.at(-1).id !== previousRow.id) return;
      await driver.clickBack();
      expect(await propertyGame.getHeroSnapshots()).toEqual(before);
      await driver.clickNext();
      expect(await propertyGame.getHeroSnapshots()).toEqual(after);
    },
  );
});

test("a hit between Next and Back equals a hit before both", async () => {
  const arbitraryHit = fc.record({
    entry: arbitraryOneOf("-3", "-9", "-14", "-22"),
    targetsNextHero: arbitraryOneOf(true, true, false),
  });
  const arbitraryHits = fc.array(fc.option(arbitraryHit, { freq: 3 }), {
    minLength: 8,
    maxLength: 8,
  });
  const arbitraries = [
    arbitraryEnvironment(),
    arbitraryD20,
    arbitraryOperations(undefined, 12),
    fc.option(arbitraryHeroName, { freq: 2 }),
    arbitraryHeroName,
    arbitraryHits,
  ];
  await checkInvariant(
    arbitraries,
    async (environment, d20, setupOperations, soleHeroName, defaultTargetName, hits) => {
      const games = [
        await PropertyGame.create(environment),
        await PropertyGame.create(environment),
      ];
      const [revertedGame, controlGame] = games;
      for (const propertyGame of games) {
        await propertyGame
          .fixDice(d20)
          .applyOperations([...setupOperations, { type: "tracker", trackerAction: "open" }]);
        if (soleHeroName)
          await propertyGame.driver.openTracker(propertyGame.goblin, propertyGame[soleHeroName]);
      }
      for (const hit of hits) {
        const [, nextRow] = revertedGame.game.tracker.rows;
        const nextHeroName = HEROES.find((name) => revertedGame[name].id === nextRow?.id);
        const targetName =
          soleHeroName ?? (hit?.targetsNextHero ? nextHeroName : undefined) ?? defaultTargetName;
        const applyHit = async (propertyGame) => {
          await propertyGame[targetName].typeInBar(hit.entry);
          if (propertyGame.isCheckDue(targetName))
            await propertyGame[targetName].sendAsPlayer("!deathsave");
        };
        if (hit) {
          await revertedGame.driver.clickNext();
          for (const propertyGame of games) await applyHit(propertyGame);
          await revertedGame.driver.clickBack();
          if (soleHeroName)
            await (await revertedGame[soleHeroName].sendAsGm("!hk status")).click("That was Back");
          expect(await revertedGame.getHeroSnapshots()).toEqual(
            await controlGame.getHeroSnapshots(),
          );
        }
        for (const propertyGame of games)
          await propertyGame.applyOperations([
            { type: "next" },
            ...HEROES.map((creatureName) => ({ type: "roll", creatureName })),
          ]);
        expect(await revertedGame.getHeroSnapshots()).toEqual(await controlGame.getHeroSnapshots());
      }
    },
  );
});

test("amending a save between Next and Back equals amending it after both", async () => {
  const environments = arbitraryEnvironment({
    "death-rule": arbitraryOneOf("additional", "standard"),
    rolls: arbitraryOneOf("ask"),
  });
  const arbitraryAmendment = arbitraryOneOf("add 2", "add 9", "reroll");
  await checkInvariant(
    [environments, arbitraryD20, arbitraryHeroName, arbitraryAmendment],
    async (environment, d20, creatureName, command) => {
      const games = [
        await PropertyGame.create(environment),
        await PropertyGame.create(environment),
      ];
      const [revertedGame, controlGame] = games;
      for (const propertyGame of games) {
        const { driver, goblin, wolf, [creatureName]: creature } = propertyGame.fixDice(d20);
        await driver.openTracker(wolf, goblin, creature);
        await driver.clickNext();
        await creature.typeInBar(`-${creature.bar + 2}`);
        await driver.clickNext();
        await creature.sendAsPlayer("!deathsave --roll 3");
        if (propertyGame === controlGame) await driver.clickBack();
        await creature.sendAsGm(`!deathsave ${command}`);
        if (propertyGame === revertedGame) await driver.clickBack();
      }
      expect(await revertedGame.getHeroSnapshots()).toEqual(await controlGame.getHeroSnapshots());
      for (const propertyGame of games) await propertyGame.driver.clickNext();
      expect(await revertedGame.getHeroSnapshots()).toEqual(await controlGame.getHeroSnapshots());
    },
  );
});

test("editing a monster's HP affects no hero and not the turn order", async () => {
  const areaDamage = { weight: 2, arbitrary: fc.constant({ type: "area-damage" }) };
  const arbitraryOperationList = fc.array(fc.oneof(areaDamage, ...Object.values(OPERATIONS)), {
    maxLength: 100,
    size: "max",
  });
  const addExtraMonsters = (propertyGame) => {
    const bars = { bar1_value: 999, bar1_max: 999 };
    propertyGame.extraMonsters = Array.from({ length: 40 }, () =>
      propertyGame.driver.addToken(propertyGame.boar, bars),
    );
  };
  await checkInvariant(
    [arbitraryEnvironment(), arbitraryOperationList],
    async (environment, operations) => {
      const damagedGame = await PropertyGame.create(environment, addExtraMonsters);
      const controlGame = await PropertyGame.create(environment, addExtraMonsters);
      const { driver, extraMonsters } = damagedGame;
      for (const operation of operations) {
        if (operation.type === "area-damage") {
          for (let index = 0; index < 3; index++)
            await driver.sendChat(driver.gm, "!hk damage 1", ...extraMonsters);
        } else {
          await damagedGame.applyOperation(operation);
          if (!MONSTERS.includes(operation.creatureName))
            await controlGame.applyOperation(operation);
        }
        expect(await damagedGame.getHeroSnapshots()).toEqual(await controlGame.getHeroSnapshots());
        expect(damagedGame.driver.turnOrder).toEqual(controlGame.driver.turnOrder);
      }
    },
  );
});

/**
 * The buttons that advance each condition, keyed by the label that the hero's player sees. A button
 * that kills the hero does not count.
 */
const ADVANCING_BUTTONS = {
  Dying: ["Roll for them", "Next turn"],
  Downed: ["Roll for them", "Short rest"],
  Stable: ["Reveal", "Pass time"],
  Waking: ["Next turn"],
  "Last Stand": ["Next turn"],
  Spent: ["Next turn"],
  Fading: ["Pass time"],
};

/** Clicks Next if `label` is undefined. With `realDie`, the player makes a roll that is due. */
function clickAdvancingButton({ driver, player }, label, { status, playerStatus, realDie }) {
  if (label === "Roll for them" && realDie)
    return playerStatus.click("Real die", player, { answer: String(realDie) });
  return label ? status.click(label, driver.gm, { answer: "6h" }) : driver.clickNext();
}

test("a new Status card always has a button that advances, until the hero is up or dead", async () => {
  const arbitraryEnding = arbitraryOneOf(
    [],
    [{ type: "tracker", trackerAction: "close" }],
    [{ type: "tracker", trackerAction: "close" }],
  );
  /** Under last-stand, a knock-down with no Death Save left may begin a Last Stand. */
  const arbitraryOpening = arbitraryOneOf(
    [],
    HEROES.map((creatureName) => ({ type: "gm-command", creatureName, text: "!hk set saves 0" })),
  );
  const arbitraryRealDie = fc.option(arbitraryD20, { freq: 2 });
  const coveredConditions = new Set();
  await checkInvariant(
    [
      arbitraryEnvironment(),
      arbitraryRealDie,
      arbitraryOpening,
      arbitraryOperations(),
      arbitraryKnockDowns,
      arbitraryEnding,
    ],
    async (environment, realDie, ...operations) => {
      const propertyGame = await PropertyGame.create(environment);
      await propertyGame.applyOperations(operations.flat());
      for (const creature of HEROES.map((name) => propertyGame[name])) {
        for (let clickCount = 0, secretClickCount = 0; ; clickCount++) {
          expect(clickCount, "clicks without reaching up or dead").toBeLessThan(200);
          const playerStatus = await creature.sendAsPlayer("!hk status");
          const [, conditionLabel] = /\((.*)\)/.exec(playerStatus.text);
          if (!ADVANCING_BUTTONS[conditionLabel]) break;
          const status = await creature.sendAsGm("!hk status");
          // Under blind saves, turns continue after the third save until the GM clicks Reveal.
          const candidateLabels =
            status.buttonLabels.includes("Reveal") && secretClickCount++ > 2
              ? ["Reveal"]
              : ADVANCING_BUTTONS[conditionLabel];
          const label = candidateLabels.find((candidate) =>
            status.buttonLabels.includes(candidate),
          );
          // In combat, the tracker's Next advances the turn, so no button is required.
          expect(label ?? propertyGame.isCombatActive, status.text).toBeTruthy();
          const output = await clickAdvancingButton(creature, label, {
            status,
            playerStatus,
            realDie,
          });
          expect(output.text).not.toContain("Not done");
          coveredConditions.add(secretClickCount > 3 ? "blind" : conditionLabel);
        }
      }
    },
  );
  if (IS_LONG_RUN)
    expect([...coveredConditions]).toEqual(
      expect.arrayContaining(["blind", "Dying", "Downed", "Stable", "Spent", "Fading"]),
    );
});
