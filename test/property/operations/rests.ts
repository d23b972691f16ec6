import { renameShield } from "../../support/shields.ts";
import { clickIfOffered, isLinked, runInSequence } from "./input-methods.ts";

const isLongRest = ({ die }) => die > 10;
const formatRestCommand = (context) =>
  `!hk rest ${isLongRest(context) ? "long" : "short --hit-dice"}`;
const createGmRestInput = (context) => () => context.creature.sendAsGm(formatRestCommand(context));
const createPlayerRestInput = (context) => () =>
  context.creature.sendAsPlayer(formatRestCommand(context));

/** In combat, a rest on the sheet is a request to the GM. */
const createSheetRestInput = (context) => async () => {
  const { creature, maxHp, hitDice } = context;
  if (isLongRest(context)) {
    await creature.editSheet("hp", maxHp);
    await creature.editSheet("hp_temp", 0);
  }
  await clickIfOffered(
    await creature.editSheet("hit_dice", hitDice + (isLongRest(context) ? 1 : -1)),
    "Allow",
  );
};

/** A long rest on the sheet that changes no Hit Dice. With no prompt, the player uses the menu. */
const createPromptedRestInput = (context) => async () => {
  const { creature, maxHp } = context;
  const output = await creature.editSheet("hp", maxHp);
  if (output.buttonLabels.includes("Long rest")) await output.click("Long rest", creature.player);
  else await createPlayerRestInput(context)();
};

const canRestOnSheet = (context) => isLinked(context) || !isLongRest(context);
const isOutOfCombat = ({ propertyGame }) => !propertyGame.isCombatActive;
const canRest = ({ condition, hp }) => condition === "up" && hp > 1;

/**
 * Deals 1 damage first, since nothing else distinguishes a new rest from a second report of the
 * previous one.
 */
const prependDamage = (inputMethods, getTargets = ({ creature }) => [creature]) =>
  Object.fromEntries(
    Object.entries(inputMethods).map(([methodName, createInput]) => [
      methodName,
      (context) =>
        createInput(context) &&
        runInSequence(
          () => context.driver.sendChat(context.driver.gm, "!hk damage 1", ...getTargets(context)),
          createInput(context),
        ),
    ]),
  );

export const REST_OPERATIONS = {
  rest: {
    weight: 3,
    precondition: canRest,
    inputMethods: prependDamage({
      "the GM's click": createGmRestInput,
      "the player's click": (context) => isOutOfCombat(context) && createPlayerRestInput(context),
      "the sheet": (context) => canRestOnSheet(context) && createSheetRestInput(context),
      "full HP on the sheet": (context) =>
        isLongRest(context) &&
        isLinked(context) &&
        isOutOfCombat(context) &&
        createPromptedRestInput(context),
      "a rolled Hit Die": (context) =>
        !isLongRest(context) &&
        runInSequence(
          async () => clickIfOffered(await context.creature.clickSheet("hit die"), "Allow"),
          createSheetRestInput(context),
        ),
      "all three": (context) =>
        canRestOnSheet(context) &&
        runInSequence(
          createSheetRestInput(context),
          createPlayerRestInput(context),
          createGmRestInput(context),
        ),
    }),
  },
  "two rests": {
    weight: 3,
    precondition: canRest,
    inputMethods: prependDamage({
      "the GM's clicks": (context) =>
        runInSequence(createGmRestInput(context), createGmRestInput(context)),
      "the player's clicks": (context) =>
        isOutOfCombat(context) &&
        runInSequence(createPlayerRestInput(context), createPlayerRestInput(context)),
      "the clicks of both": (context) =>
        runInSequence(
          ...[
            createGmRestInput,
            createPlayerRestInput,
            createPlayerRestInput,
            createGmRestInput,
          ].map((createInput) => createInput(context)),
        ),
    }),
  },
  "a rest of two heroes": {
    weight: 6,
    precondition: (context) => canRest(context) && isOutOfCombat(context),
    inputMethods: prependDamage(
      {
        "the GM's click on both":
          ({ driver, brann, sable }) =>
          () =>
            driver.sendChat(driver.gm, "!hk rest long", brann, sable),
        "the party's rest, undone for the third":
          ({ driver, wren, wrenCopy, propertyGame }) =>
          async () => {
            const previousId = propertyGame.latestId;
            await driver.sendChat(driver.gm, "!hk rest long --party");
            // The rest applies to the primary token only, and is not recorded if it changed nothing.
            for (const [name, creature] of Object.entries({ wren, wrenCopy }))
              if (propertyGame.getStoredRecord(name)?.history.at(-1)?.id > previousId)
                await creature.sendAsGm("!hk undo");
          },
      },
      ({ brann, sable }) => [brann, sable],
    ),
  },
  "a renamed shield": {
    weight: 1,
    inputMethods: {
      "the sheet":
        ({ creature }) =>
        () =>
          renameShield(creature, "Wooden Shield"),
      "the sheet, by way of a magic shield": ({ creature }) =>
        runInSequence(
          () => renameShield(creature, "Shield +2"),
          () => renameShield(creature, "Wooden Shield"),
        ),
    },
  },
  "the party's three nights": {
    weight: 1,
    precondition: (context) => canRest(context) && !isOutOfCombat(context),
    inputMethods: prependDamage({
      "the GM's clicks": ({ driver }) =>
        runInSequence(...Array(3).fill(() => driver.sendChat(driver.gm, "!hk rest long --party"))),
      "requests, all waiting":
        ({ creature }) =>
        async () => {
          const requests = [];
          while (requests.length < 3) requests.push(await creature.sendAsPlayer("!hk rest long"));
          for (const request of requests) await request.click("Allow");
        },
    }),
  },
  "the party's rest": {
    weight: 1,
    precondition: (context) => canRest(context) && !isOutOfCombat(context),
    inputMethods: {
      "the GM's click":
        ({ driver }) =>
        () =>
          driver.sendChat(driver.gm, "!hk rest long --party"),
      "a request":
        ({ creature }) =>
        async () =>
          (await creature.sendAsPlayer("!hk rest long")).click("Allow"),
    },
  },
};
