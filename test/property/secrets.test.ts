import * as fc from "fast-check";
import { expect, test } from "vitest";
import { copyAndRestart } from "../support/restarts.ts";
import {
  arbitraryEnvironment,
  arbitraryHeroName,
  arbitraryOneOf,
  checkInvariant,
  IS_LONG_RUN,
  PropertyGame,
} from "./game.ts";

const PLAYER_COMMANDS = [
  ...["!hk status", "!hk fix", "!deathsave", "!deathsave", "!deathsave add 3", "!deathsave reroll"],
  ...["!deathsave stayup", "!hk fix half", "!hk fix same", "!hk correct", "!hk correct 5"],
  ...["!hk correct --damage 1", "!shieldblock", "!hk rest short", "!hk rest long", "!hk shield"],
  ...["!hk heal 0", "!hk heal 0", "!hk damage 0", "!hk fix rested", "!deathsave same"],
];

/** Operations on a dying hero, except the help and healing that reveal the outcome. */
const arbitrarySecretOperations = fc.array(
  fc.oneof(
    { weight: 8, arbitrary: fc.constant({ type: "round" }) },
    {
      weight: 6,
      arbitrary: fc.record({
        type: fc.constant("command"),
        text: arbitraryOneOf(...PLAYER_COMMANDS),
      }),
    },
    { weight: 2, arbitrary: fc.record({ type: fc.constant("click"), offset: fc.nat(6) }) },
    {
      weight: 2,
      arbitrary: fc.record({
        type: fc.constant("click"),
        offset: fc.nat(6),
        isInCopy: fc.constant(true),
      }),
    },
    ...[
      "next",
      "back",
      "hit",
      "temp-hp",
      "sheet",
      "hit die",
      "tick",
      "knock-down",
      "undo",
      "restart",
      "copy",
    ].map((type) => fc.constant({ type })),
  ),
  { maxLength: 25, size: "max" },
);

const usesLastStandRule = ({ settings }) => settings["death-rule"] === "last-stand";

/** The outcome of a check and the bleeding are public, so only the d20's face may differ. */
function fixCheckDice({ game }, { face, isSuccess }) {
  const d20 = (isSuccess ? 14 : 1) + (face % 7);
  game.dice.roll = (sides) => (sides === 20 ? d20 : 1);
}

/** Clicks the button that is `offset` before the last one visible to the player of `creature`. */
function clickRecentButton({ driver, game }, creature, offset) {
  const buttons = game.chat.log
    .filter((message) => message.isVisibleTo(creature.player))
    .flatMap((message) => message.buttons)
    .filter(({ label }) => label !== "Medicine");
  const command = buttons.at(-1 - offset)?.command;
  return driver.runAndSettle(
    () => command && game.chat.click(creature.player, command, { answer: () => "2" }),
  );
}

/** The handler of each operation type that `PropertyGame.applyOperation` does not handle. */
const OPERATION_HANDLERS = {
  command: (_, creature, { text }) => creature.sendAsPlayer(text),
  hit: (_, creature) => creature.sendAsGm("!hk damage 2"),
  "temp-hp": (_, creature) => creature.editSheet("hp_temp", 1),
  tick: (_, creature) => creature.editSheet("deathsave_succ1", "on"),
  undo: (_, creature) => creature.sendAsGm("!hk undo"),
  "hit die": (_, creature) => creature.clickSheet("hit die", {}, 1),
  copy: ({ driver }) => copyAndRestart(driver),
  sheet(propertyGame, creature) {
    if (usesLastStandRule(propertyGame))
      return creature.clickSheet("constitution check", { whisper: true });
    propertyGame.fixDice(12);
    return creature.clickSheet("death save", { whisper: true });
  },
  async "knock-down"(propertyGame, creature) {
    // Healing reveals the outcome of death saves, but nothing about a check.
    if (!usesLastStandRule(propertyGame)) return;
    await creature.sendAsGm("!hk heal 40");
    await creature.typeInBar("0");
  },
  async click(propertyGame, creature, { offset, isInCopy }) {
    if (isInCopy) await copyAndRestart(propertyGame.driver);
    await clickRecentButton(propertyGame, creature, offset);
  },
  async round({ driver }, creature) {
    await driver.clickNext(5);
    await creature.sendAsPlayer("!deathsave");
  },
};

function applyOperation(propertyGame, creature, operation) {
  const handler = OPERATION_HANDLERS[operation.type];
  return handler
    ? handler(propertyGame, creature, operation)
    : propertyGame.applyOperation(operation);
}

test("a secret die changes nothing that others see, until the outcome is revealed", async () => {
  const environments = arbitraryEnvironment({
    "death-rule": arbitraryOneOf("additional", "standard", "last-stand"),
    "secret-saves": arbitraryOneOf("on", "blind", "blind"),
  });
  const arbitraryFaces = fc.array(fc.integer({ min: 1, max: 19 }), {
    minLength: 26,
    maxLength: 26,
  });
  const finalConditions = new Set();
  await checkInvariant(
    [environments, arbitraryHeroName, arbitrarySecretOperations, arbitraryFaces, arbitraryFaces],
    async (environment, creatureName, operations, ...faceSequences) => {
      const isBlind =
        environment.settings["secret-saves"] === "blind" && !usesLastStandRule(environment);
      const observationsByGame = [];
      for (const faces of faceSequences) {
        const propertyGame = await PropertyGame.create(environment);
        const { driver, game, [creatureName]: creature } = propertyGame;
        const otherPlayer = creature.player === driver.ann ? driver.bo : driver.ann;
        const recipients = isBlind ? [otherPlayer, creature.player] : [otherPlayer];
        const fixSecretDie = (index) =>
          usesLastStandRule(environment)
            ? fixCheckDice(propertyGame, {
                face: faces[index],
                isSuccess: faceSequences[0][index] > 12,
              })
            : propertyGame.fixDice(faces[index]);
        await driver.clickNext();
        fixSecretDie(25);
        await creature.typeInBar("0");
        const observations = [];
        for (const [index, operation] of operations.entries()) {
          // A player who has seen the die may act on it with public effects.
          if (!isBlind && ["command", "click", "undo"].includes(operation.type)) continue;
          const firstMessageIndex = game.chat.log.length;
          fixSecretDie(index);
          await applyOperation(propertyGame, creature, operation);
          for (const recipient of recipients)
            await driver.sendChat(recipient, "!hk status", creature);
          const messages = game.chat.log
            .slice(firstMessageIndex)
            .filter(({ isFromScript }) => isFromScript);
          const visibleTexts = recipients.map((recipient) =>
            messages.filter((message) => message.isVisibleTo(recipient)).map(({ text }) => text),
          );
          observations.push({
            operation,
            visibleTexts,
            markers: creature.markers,
            bar: creature.bar,
            deathSaveBoxes: isBlind && creature.deathSaveBoxes,
          });
        }
        finalConditions.add((await creature.getStatus()).condition);
        observationsByGame.push(observations);
      }
      expect(observationsByGame[0]).toEqual(observationsByGame[1]);
    },
  );
  if (IS_LONG_RUN)
    expect([...finalConditions]).toEqual(expect.arrayContaining(["dying", "stable", "dead"]));
});
