import { clickIfOffered } from "./input-methods.ts";

const usesLastStandRule = ({ settings }) => settings["death-rule"] === "last-stand";
const isSuccess = (context) =>
  context.die >= context.settings[usesLastStandRule(context) ? "check-dc" : "save-dc"];

const withQueuedDie = (context, enter) => () => {
  context.driver.queueDice(context.die);
  return enter();
};

/** Under last-stand only a failure is crossed out, and the failures' row fills first. */
function createTickInput(context) {
  const { successes, failures } = context.deathSaveBoxes;
  const isSuccessRow = usesLastStandRule(context) ? failures === 3 : isSuccess(context);
  const box = isSuccessRow ? `succ${successes + 1}` : `fail${failures + 1}`;
  // No box stands for a natural 1 or 20 on a death save.
  const hasBox = usesLastStandRule(context)
    ? !isSuccess(context) && context.saves > 0
    : ![1, 20].includes(context.die);
  return hasBox && (() => context.creature.editSheet(`deathsave_${box}`, "on"));
}

const createStatusClickMethod = (label, getUser) => (context) => async () => {
  const status = await context.driver.sendChat(getUser(context), "!hk status", context.creature);
  const output = await status.click(label, getUser(context), { answer: String(context.die) });
  return output.allowIfRequested();
};

const getGm = ({ driver }) => driver.gm;
const getPlayer = ({ creature }) => creature.player;

const createSheetInput = (context, button) => () =>
  context.creature.clickSheet(button, { mode: "normal" }, context.die);
const createCallButtonInput = (context, callOutput) =>
  withQueuedDie(context, async () =>
    clickIfOffered(
      await callOutput.click("Roll initiative", getPlayer(context), {
        // With nothing selected, the button acts on the player's living hero.
        selected: context.condition === "dead" ? [context.creature] : [],
      }),
      context.creature.token.props.name,
      getPlayer(context),
    ),
  );

/**
 * The GM calls for initiative. The hero rolls by `createFirstInput`, and then by
 * `createSecondInput` with a die that must be ignored.
 */
const createInitiativeMethod = (createFirstInput, createSecondInput) => (context) => async () => {
  const callOutput = await context.driver.sendChat(getGm(context), "!hk init call");
  // A roll since the last Next is kept, and only some input methods would roll again.
  if (callOutput.text.includes("roll stands")) return;
  await createFirstInput(context, callOutput)();
  await createSecondInput?.({ ...context, die: 20 }, callOutput)();
  context.game.dice.queuedFaces.length = 0;
};

const createPerceptionInput = (context) => createSheetInput(context, "perception");
const createSheetInitiativeInput = (context) => createSheetInput(context, "initiative");

/** The player rolls `text` in chat, and the user from `getUser` clicks Use this roll. */
const createChatRollMethod = (text, getUser) => (context) =>
  withQueuedDie(context, async () => {
    const { driver, propertyGame, creature } = context;
    await driver.sendChat(getPlayer(context), text);
    await propertyGame.clickLatestButton(creature, getUser(context), { labels: ["Use this roll"] });
  });

const createRollItNowMethod = (getUser) => (context) => async () => {
  const { propertyGame, creature, creatureName, die, game } = context;
  const entryId = propertyGame.getOvertakingEntries(creatureName).at(-1).id;
  const { roll } = game.dice;
  // A request rolls no die until it is allowed, and only the d20 may show `die`.
  game.dice.roll = (sides) => (sides === 20 ? die : roll(sides));
  await propertyGame.clickLatestButton(creature, getUser(context), {
    labels: ["Roll it now"],
    entryId,
  });
  game.dice.roll = roll;
};

/** Each makes the latest roll that was overtaken, with a d20 that shows `die`. */
export const OVERTAKEN_ROLL_METHODS = {
  "the player's Roll it now": createRollItNowMethod(getPlayer),
  "the GM's Roll it now": createRollItNowMethod(getGm),
  "a typed die": (context) => async () =>
    (
      await context.creature.sendAsPlayer(`!deathsave late --roll ${context.die}`)
    ).allowIfRequested(),
};

/** Whether the hero makes death saves, and has a row that is neither the current nor the next one. */
const isOutOfTurn = (context) =>
  context.condition === "dying" &&
  !context.rollDue &&
  !usesLastStandRule(context) &&
  context.propertyGame.isCombatActive &&
  context.game.tracker.rows.findIndex(({ id }) => id === context.creature.id) > 1;

const createCountItMethod = (createInput) => (context) => async () => {
  const refusal = await createInput(context)();
  await (await clickIfOffered(refusal, "Count it", getPlayer(context))).allowIfRequested();
};

export const ROLL_OPERATIONS = {
  roll: {
    weight: 25,
    precondition: ({ rollDue }) => rollDue,
    inputMethods: {
      "the player's button": (context) =>
        withQueuedDie(
          context,
          createStatusClickMethod(
            usesLastStandRule(context) ? "Roll Constitution check" : "Roll death save",
            getPlayer,
          )(context),
        ),
      "Roll for them": (context) =>
        withQueuedDie(context, createStatusClickMethod("Roll for them", getGm)(context)),
      "a typed die": (context) => () =>
        context.creature.sendAsPlayer(`!deathsave --roll ${context.die}`),
      "Real die": createStatusClickMethod("Real die", getPlayer),
      "the sheet": (context) =>
        createSheetInput(context, usesLastStandRule(context) ? "constitution check" : "death save"),
      "a plain d20": createChatRollMethod("/r 1d20", getPlayer),
      "a macro": createChatRollMethod("&{template:default} {{Result=[[1d20]]}}", getPlayer),
      // Such a roll makes the knock-down secret, so it equals only a roll that is secret anyway.
      "a secret roll": (context) =>
        context.settings["secret-saves"] !== "off" &&
        createChatRollMethod("/sr 1d20", getGm)(context),
      "a box ticked for a real die": createTickInput,
    },
  },
  "an overtaken roll": {
    weight: 30,
    precondition: ({ propertyGame, creatureName }) =>
      propertyGame.getOvertakingEntries(creatureName).length > 0,
    inputMethods: OVERTAKEN_ROLL_METHODS,
  },
  "a save out of turn": {
    weight: 10,
    precondition: isOutOfTurn,
    inputMethods: {
      "a real die, and Count it": createCountItMethod(
        (context) => () => context.creature.sendAsPlayer(`!deathsave --roll ${context.die}`),
      ),
      "the sheet, and Count it": createCountItMethod((context) =>
        createSheetInput(context, "death save"),
      ),
    },
  },
  "Spare the Dying": {
    weight: 6,
    precondition: ({ condition }) => condition === "dying",
    inputMethods: {
      "the GM's command": (context) => () => context.creature.sendAsGm("!deathsave stabilize"),
      "a request": createStatusClickMethod("Stabilize", getPlayer),
      "the sheet's button": (context) =>
        context.creature.sheet2024 &&
        (async () => (await context.creature.clickSheet("stabilize")).click("Allow")),
      "a pick, with nobody selected": (context) => async () =>
        clickIfOffered(
          await context.driver.sendChat(getGm(context), "!deathsave stabilize"),
          context.creature.token.props.name,
        ),
    },
  },
  initiative: {
    weight: 2,
    inputMethods: {
      "the call's button": createInitiativeMethod(createCallButtonInput),
      "Perception on the sheet": createInitiativeMethod(createPerceptionInput),
      "the sheet's Initiative": createInitiativeMethod(createSheetInitiativeInput),
      "the GM's command": createInitiativeMethod(
        (context) => () => context.creature.sendAsGm("!hk init", context.die),
      ),
      "the button, and then the sheet": createInitiativeMethod(
        createCallButtonInput,
        createPerceptionInput,
      ),
      "the sheet, and then the button": createInitiativeMethod(
        createPerceptionInput,
        createCallButtonInput,
      ),
      "the button, and then the sheet's Initiative": createInitiativeMethod(
        createCallButtonInput,
        createSheetInitiativeInput,
      ),
      "the sheet's Initiative twice": createInitiativeMethod(
        createSheetInitiativeInput,
        createSheetInitiativeInput,
      ),
    },
  },
  turns: {
    weight: 8,
    inputMethods: { Next: (context) => () => context.driver.clickNext(1 + (context.die % 4)) },
  },
};
