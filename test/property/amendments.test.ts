// Each run has two games. `amendedGame` receives input errors, and amends them after further
// events. `controlGame` receives the correct input, or amends each error immediately.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { AMENDMENT_IDS } from "../../src/rules/amendments/registry.ts";
import { getEffectiveEntries } from "../../src/rules/history/history.ts";
import { getPrecedingEntriesWhileDue } from "../../src/rules/history/roll-timing.ts";
import {
  arbitraryD20,
  arbitraryEnvironment,
  arbitraryIndex,
  arbitraryOneOf,
  checkInvariant,
  DiscardedGameError,
  FAST_CHECK_PARAMETERS,
  HEROES,
  IS_LONG_RUN,
  PropertyGame,
} from "./game.ts";
import { INPUT_ERRORS, MONSTER_KNOCK_DOWN } from "./input-errors.ts";

/** An event for both games. It is skipped in both if it does not apply to the amended game. */
const arbitraryEvent = fc.oneof(
  { weight: 6, arbitrary: fc.constant({ type: "next" }) },
  { weight: 3, arbitrary: fc.constant({ type: "roll" }) },
  arbitraryOneOf(
    { type: "back" },
    { type: "restart" },
    { type: "undone-damage" },
    { type: "close" },
  ),
  {
    weight: 4,
    arbitrary: fc.record({
      type: arbitraryOneOf("damage", "typed", "heal"),
      amount: arbitraryOneOf(2, 5, 9),
    }),
  },
);
const arbitraryEvents = fc.array(arbitraryEvent, { maxLength: 6, size: "max" });
const arbitraryAmount = arbitraryOneOf(4, 9, 13, 17, 21, 26, 45);
const arbitraryErrorCases = fc.array(
  fc.record({
    errorIndex: arbitraryIndex,
    firstAmendmentIndex: arbitraryIndex,
    secondAmendmentIndex: fc.option(arbitraryIndex, { freq: 2 }),
    amount: arbitraryAmount,
    intendedAmount: arbitraryAmount,
    eventsBefore: arbitraryEvents,
    eventsAfter: arbitraryEvents,
  }),
  { minLength: 1, maxLength: 3 },
);

/** Returns the output if the event has an `amount`. */
async function applyEvent(propertyGame, creatureName, { type, amount }) {
  const creature = propertyGame[creatureName];
  if (type === "typed") return creature.typeInBar(`-${amount}`);
  if (amount) return creature.sendAsGm(`!hk ${type} ${amount}`);
  if (type === "undone-damage") {
    const previousEntryId = propertyGame.latestEntryId;
    await creature.sendAsGm("!hk damage 1");
    if (propertyGame.latestEntryId !== previousEntryId) await creature.sendAsGm("!hk undo");
  } else if (type === "close") {
    await propertyGame.applyOperation({ type: "tracker", trackerAction: "close" });
  } else {
    await propertyGame.applyOperation({ type, creatureName });
  }
}

/**
 * If `rollingGame` made a roll that `otherGame` did not have due, that roll may have been overtaken
 * in `otherGame`. This makes it there by Roll it now.
 */
async function matchOvertakenRoll(rollingGame, otherGame, creatureName) {
  const isOvertaken =
    otherGame.getOvertakingEntries(creatureName).length >
    rollingGame.getOvertakingEntries(creatureName).length;
  if (rollingGame.mayHaveExtraRoll && isOvertaken)
    await otherGame[creatureName].sendAsGm("!deathsave late");
}

const listEntries = (propertyGame, creatureName) =>
  getEffectiveEntries(propertyGame.getStoredRecord(creatureName)?.history ?? []);
const countHpChanges = (entries) =>
  entries.filter(({ action }) => ["damage", "heal"].includes(action.type)).length;

/**
 * Whether the latest roll that was overtaken in `otherGame` belongs to an earlier knock-down than
 * the roll that is due in `rollingGame`. It then has more changes of HP after it.
 */
function wasOvertakenEarlier(rollingGame, otherGame, creatureName) {
  const overtakingId = otherGame.getOvertakingEntries(creatureName).at(-1)?.id ?? Infinity;
  const entriesSinceOvertaken = listEntries(otherGame, creatureName).filter(
    ({ id }) => id >= overtakingId,
  );
  const entries = listEntries(rollingGame, creatureName);
  const entriesSinceDue = getPrecedingEntriesWhileDue(entries, entries.length);
  return countHpChanges(entriesSinceOvertaken) > countHpChanges(entriesSinceDue) + 1;
}

async function applyEventsToBoth([amendedGame, controlGame], creatureName, events) {
  for (const event of events) {
    const { condition, rollDue } = await amendedGame[creatureName].getStatus();
    // The invariant excludes damage to the dead, and rejected healing.
    const changesHp = event.amount || event.type === "undone-damage";
    if (changesHp && ["dead", "spent", "fading"].includes(condition)) continue;
    if (event.type === "roll" && !rollDue) continue;
    const isForLaterKnockDown = wasOvertakenEarlier(amendedGame, controlGame, creatureName);
    const output = await applyEvent(amendedGame, creatureName, event);
    if (output?.text.includes("not healed")) throw new DiscardedGameError();
    if (event.type === "roll" && !(await controlGame[creatureName].getStatus()).rollDue) {
      amendedGame.mayHaveExtraRoll = true;
      if (!isForLaterKnockDown) await matchOvertakenRoll(amendedGame, controlGame, creatureName);
    } else await applyEvent(controlGame, creatureName, event);
  }
}

/**
 * Maps label to command for each amendment, in `output` or under Fix, of an entry after `sinceId`.
 */
async function findAmendmentCommands(creature, sinceId, output) {
  const fixCard = await creature.sendAsGm("!hk fix");
  const morePage = fixCard.buttonLabels.includes("More") ? await fixCard.click("More") : undefined;
  const buttons = [output, fixCard, morePage]
    .flatMap((page) => page?.messages ?? [])
    .flatMap((message) => message.buttons);
  const isAmendment = ({ label, command }) =>
    Number(/--hit (\d+)/.exec(command)?.[1]) > sinceId && !/^(More|Earlier|Give the)/.test(label);
  return new Map(buttons.filter(isAmendment).map(({ label, command }) => [label, command]));
}

/** Returns whether the click changed anything. It omits the nonce, so that it can be repeated. */
async function clickAmendment(propertyGame, { label, command, errorCase }) {
  const answers = {
    "Wrong number": errorCase.intendedAmount,
    "Block, resisted": errorCase.amount,
    "Add a bonus": 5,
  };
  const answer = () => answers[label]?.toString();
  const { driver, game, latestEntryId } = propertyGame;
  await driver.runAndSettle(() =>
    game.chat.click(driver.gm, command.replace(/ --button \d+/, ""), { answer }),
  );
  return propertyGame.latestEntryId !== latestEntryId;
}

function selectInputError(context, errorCase) {
  if (context.role === "monster") return MONSTER_KNOCK_DOWN;
  const candidates = Object.values(INPUT_ERRORS)
    .filter(({ precondition }) => precondition?.(context, errorCase) ?? true)
    .flatMap((inputError) => Array(inputError.weight ?? 2).fill(inputError));
  return candidates[errorCase.errorIndex % candidates.length];
}

/**
 * Gives the control game the correct input for `inputError`: by a direct command if there is one,
 * and otherwise by making the error and amending it. Returns the labels of those amendments.
 */
async function enterCorrectInput(inputError, offeredLabels, { creatureName, sinceId, values }) {
  const { propertyGame: controlGame, firstAmendmentIndex, secondAmendmentIndex } = values;
  const creature = controlGame[creatureName];
  const labels = offeredLabels.filter(
    (label) => inputError.amendmentLabels?.includes(label) ?? true,
  );
  const firstLabel = labels[firstAmendmentIndex % labels.length];
  const directCommand = inputError.directCommands?.[firstLabel]?.(values);
  if (directCommand) {
    const { text } = await creature.sendAsGm(directCommand);
    if (!text.includes("Not done")) return [firstLabel];
  }

  const output = await inputError.enter(creature, values);
  // A second amendment builds on the first, so it is made only if the first was a click too.
  const secondLabel =
    secondAmendmentIndex !== null && offeredLabels[secondAmendmentIndex % offeredLabels.length];
  const appliedLabels = [];
  for (const label of new Set([firstLabel, secondLabel])) {
    const command = (await findAmendmentCommands(creature, sinceId, output)).get(label);
    if (command && (await clickAmendment(controlGame, { label, command, errorCase: values })))
      appliedLabels.push(label);
  }
  return appliedLabels;
}

/**
 * The manual's exception: a check moves, with its bonus, to the hit that now knocks the hero down.
 */
async function discardIfCheckMayMove(controlGame, creatureName, labels) {
  const hadCheck =
    controlGame.settings["death-rule"] === "last-stand" && labels.includes("Add a bonus");
  if (!hadCheck || labels.length < 2) return;
  const { condition } = await controlGame[creatureName].getStatus();
  if (["up", "stable"].includes(condition)) throw new DiscardedGameError();
}

/**
 * Enters an input error in `amendedGame` and the correct input in `controlGame`. Returns the
 * amendments that `amendedGame` still needs.
 */
async function enterInputError(games, creatureName, errorCase, { areGamesEqual }) {
  const [amendedGame, controlGame] = games;
  const creature = amendedGame[creatureName];
  const snapshot = await creature.getSnapshot();
  const isLinked = Boolean(creature.token.props.bar1_link);
  const inputError = selectInputError(
    { ...snapshot, creatureName, areGamesEqual, propertyGame: amendedGame, isLinked },
    errorCase,
  );
  const getValues = (propertyGame) => ({ ...errorCase, propertyGame, hp: snapshot.hp });
  for (const propertyGame of games)
    await inputError.prepare?.(propertyGame[creatureName], getValues(propertyGame));

  const sinceId = amendedGame.latestId;
  const output = await inputError.enter(creature, getValues(amendedGame));
  const commands = await findAmendmentCommands(creature, sinceId, output);
  if (inputError.getControlCommand) {
    await controlGame[creatureName].sendAsGm(inputError.getControlCommand(getValues(controlGame)));
    return [];
  }

  const labels = await enterCorrectInput(inputError, [...commands.keys()], {
    creatureName,
    sinceId: controlGame.latestId,
    values: getValues(controlGame),
  });
  await discardIfCheckMayMove(controlGame, creatureName, labels);
  return labels.map((label) => ({ label, command: commands.get(label), errorCase }));
}

/** Enters each of `errorCases`, and then amends them. Returns the number of amendments. */
async function runErrorCases(games, creatureName, errorCases) {
  const [amendedGame] = games;
  const creature = amendedGame[creatureName];
  const amendments = [];
  for (const errorCase of errorCases) {
    if (creatureName !== "goblin")
      await applyEventsToBoth(games, creatureName, errorCase.eventsBefore);
    if ((await creature.getStatus()).condition === "dead") continue;
    const areGamesEqual = amendments.length === 0;
    amendments.push(...(await enterInputError(games, creatureName, errorCase, { areGamesEqual })));
  }
  for (const [index, amendment] of amendments.entries()) {
    await applyEventsToBoth(games, creatureName, errorCases[index]?.eventsAfter ?? []);
    // The amendment may have expired, as Was a critical does once the hero is up.
    if (!(await clickAmendment(amendedGame, amendment))) throw new DiscardedGameError();
    if (index === 1) {
      await creature.sendAsGm("!hk undo");
      await clickAmendment(amendedGame, amendment);
    }
  }
  return amendments.length;
}

/** Rolls a due check first, since a check rolled for a reverted knock-down counts for the next. */
async function getFinalSnapshots(propertyGame, creatureName) {
  if (propertyGame.isCheckDue(creatureName))
    await propertyGame[creatureName].sendAsGm("!deathsave");
  return {
    ...(await propertyGame.getHeroSnapshots()),
    goblin: await propertyGame.goblin.getStatus(),
  };
}

test("an amended game equals a control game that received the correct input", async () => {
  const coveredAmendmentIds = new Set();
  /** By number of amendments. The last element counts games with 3 or more. */
  const gameCounts = [0, 0, 0, 0];
  const arbitraryCreatureName = arbitraryOneOf(...HEROES, ...HEROES, ...HEROES, "goblin");
  const numRuns = 5 * FAST_CHECK_PARAMETERS.numRuns;
  await checkInvariant(
    [arbitraryEnvironment(), arbitraryCreatureName, arbitraryD20, arbitraryErrorCases],
    async (environment, creatureName, d20, errorCases) => {
      const amendedGame = await PropertyGame.create(environment);
      const controlGame = await PropertyGame.create(environment);
      const games = [amendedGame, controlGame];
      for (const propertyGame of games) await propertyGame.fixDice(d20).driver.clickNext();
      const amendmentCount = await runErrorCases(games, creatureName, errorCases);
      for (const undoGroup of amendedGame.getStoredRecord(creatureName)?.history ?? [])
        coveredAmendmentIds.add(undoGroup.amendment?.id);
      await matchOvertakenRoll(amendedGame, controlGame, creatureName);
      await matchOvertakenRoll(controlGame, amendedGame, creatureName);
      expect(await getFinalSnapshots(amendedGame, creatureName)).toEqual(
        await getFinalSnapshots(controlGame, creatureName),
      );
      // State that no snapshot shows, such as an open turn, has its effect in the next round.
      for (const propertyGame of games)
        await propertyGame.applyOperations(Array(5).fill({ type: "next" }));
      expect(await amendedGame.getHeroSnapshots()).toEqual(await controlGame.getHeroSnapshots());
      gameCounts[Math.min(3, amendmentCount)]++;
    },
    numRuns,
  );
  if (!IS_LONG_RUN) return;
  expect(AMENDMENT_IDS.filter((id) => !coveredAmendmentIds.has(id))).toEqual([]);
  for (const gameCount of gameCounts.slice(1)) expect(gameCount).toBeGreaterThan(numRuns / 30);
});
