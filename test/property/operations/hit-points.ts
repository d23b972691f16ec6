import { clickIfOffered, isLinked, runInSequence } from "./input-methods.ts";

const isLinkedTo2024Sheet = (context) => isLinked(context) && context.creature.sheet2024;

/**
 * Returns the HP after the hit, clamped to 0, or false at 0 HP or less, where a total cannot
 * express a hit.
 */
const getTotalAfterHit = ({ bar, amount }) => bar > 0 && String(Math.max(0, bar - amount));

/** Each input returns the output. An input that stops at 0 loses the hit's `amount`. */
const TYPED_HIT_METHODS = {
  "a change in the bar": (context) => () => context.creature.typeInBar(`-${context.amount}`),
  "a total in the bar": (context) =>
    getTotalAfterHit(context) && (() => context.creature.typeInBar(getTotalAfterHit(context))),
  "a total on the sheet": (context) =>
    isLinked(context) &&
    getTotalAfterHit(context) &&
    (() => context.creature.editSheet("hp", Number(getTotalAfterHit(context)))),
  "the Damage box": (context) =>
    isLinkedTo2024Sheet(context) &&
    (context.bar > 0 || (context.tempHp > 0 && context.amount >= context.tempHp)) &&
    (() => context.creature.clickSheet("damage box", { amount: context.amount })),
};

const createTypedHitMethods = (followUp) =>
  Object.fromEntries(
    Object.entries(TYPED_HIT_METHODS).map(([methodName, createInput]) => [
      methodName,
      (context) =>
        createInput(context) && (async () => followUp(await createInput(context)(), context)),
    ]),
  );

const isAlive = ({ condition }) => condition !== "dead";
/**
 * On a sheet, a hit of exactly `tempHp` is indistinguishable from the temporary HP expiring. HP that
 * is lowered to the maximum is no hit.
 */
const isHitDetectable = (context) =>
  isAlive(context) &&
  context.amount !== context.tempHp &&
  context.hp - context.amount !== context.maxHp;
const getHealingAmount = ({ amount, hp, maxHp }) => Math.min(amount, maxHp - hp);

async function blockAfterHit(output, { creature, amount }) {
  const offer = output.buttonLabels.includes("Shield block")
    ? output
    : await creature.sendAsPlayer("!shieldblock");
  await clickIfOffered(offer, "Shield block", creature.player, amount);
}

async function halveAfterHit(_, { creature, amount }) {
  const output = await creature.sendAsPlayer("!hk fix half");
  await (await clickIfOffered(output, "Half damage", creature.player, amount)).allowIfRequested();
}

const supplyHealingAmount = async (output, context) =>
  (
    await clickIfOffered(
      output,
      "Give the healing",
      context.creature.player,
      getHealingAmount(context),
    )
  ).allowIfRequested();

const exceedsMaximum = (context) => isAlive(context) && context.hp + context.amount > context.maxHp;
const allowsOverheal = ({ settings }) => settings.overheal === "on";

const TYPED_OVERHEAL_METHODS = {
  "a change in the bar":
    ({ creature, amount }) =>
    () =>
      creature.typeInBar(`+${amount}`),
  "a total in the bar":
    ({ creature, bar, amount }) =>
    () =>
      creature.typeInBar(String(bar + amount)),
  "a total on the sheet": (context) =>
    isLinked(context) && (() => context.creature.editSheet("hp", context.bar + context.amount)),
};

const createRaiseMaximumMethod =
  ({ isHpFirst }) =>
  ({ propertyGame, creatureName }) =>
  () =>
    propertyGame.applyOperation({ type: "raise-maximum", creatureName, amount: 5, isHpFirst });

export const HIT_POINT_OPERATIONS = {
  hit: {
    weight: 14,
    precondition: isHitDetectable,
    inputMethods: {
      "the GM's command": (context) => () =>
        context.creature.sendAsGm(`!hk damage ${context.amount}`),
      "the player's command": (context) => () =>
        context.creature.sendAsPlayer(`!hk damage ${context.amount}`),
      ...createTypedHitMethods(async (output, context) =>
        (
          await clickIfOffered(output, "Give the damage", context.creature.player, context.amount)
        ).allowIfRequested(),
      ),
    },
  },
  "blocked hit": {
    weight: 3,
    precondition: (context) =>
      isHitDetectable(context) &&
      context.condition === "up" &&
      context.reaction &&
      context.shield.hp > 0,
    inputMethods: {
      "declared first": (context) => () =>
        context.creature.sendAsPlayer(`!shieldblock ${context.amount} --new`),
      ...createTypedHitMethods(blockAfterHit),
    },
  },
  "halved hit": {
    weight: 2,
    precondition: isHitDetectable,
    inputMethods: {
      "halved first": (context) => () =>
        context.creature.sendAsGm(`!hk damage ${Math.floor(context.amount / 2)}`),
      ...createTypedHitMethods(halveAfterHit),
    },
  },
  healing: {
    weight: 6,
    precondition: (context) => isAlive(context) && getHealingAmount(context) > 0,
    inputMethods: {
      "the GM's command": (context) => () =>
        context.creature.sendAsGm(`!hk heal ${getHealingAmount(context)}`),
      "an ally's request": (context) => async () =>
        (
          await context.driver.sendChat(
            context.ally,
            `!hk heal ${getHealingAmount(context)}`,
            context.creature,
          )
        ).click("Allow"),
      "a change in the bar": (context) => async () =>
        supplyHealingAmount(
          await context.creature.typeInBar(`+${getHealingAmount(context)}`),
          context,
        ),
      "the sheet, which stops at the maximum": (context) =>
        isLinked(context) &&
        (async () =>
          supplyHealingAmount(
            await context.creature.editSheet(
              "hp",
              Math.min(context.maxHp, context.bar + getHealingAmount(context)),
            ),
            context,
          )),
    },
  },
  "healing past the maximum": {
    weight: 4,
    precondition: (context) => exceedsMaximum(context) && !allowsOverheal(context),
    inputMethods: {
      "the GM's command":
        ({ creature, amount }) =>
        () =>
          creature.sendAsGm(`!hk heal ${amount}`),
      ...TYPED_OVERHEAL_METHODS,
    },
  },
  overhealing: {
    weight: 4,
    precondition: (context) => exceedsMaximum(context) && allowsOverheal(context),
    inputMethods: TYPED_OVERHEAL_METHODS,
  },
  Aid: {
    weight: 3,
    // Above the maximum, only typed healing raises the HP.
    precondition: (context) => isAlive(context) && context.hp <= context.maxHp,
    inputMethods: {
      "the maximum, and then the GM's command": (context) =>
        isLinked(context) &&
        runInSequence(
          () => context.creature.editSheet("hp_max", context.maxHp + 5),
          () => context.creature.sendAsGm("!hk heal 5"),
        ),
      "a tool that raises the maximum first": createRaiseMaximumMethod({ isHpFirst: false }),
      "a tool that raises the HP first": createRaiseMaximumMethod({ isHpFirst: true }),
    },
  },
  "the same healing twice": {
    weight: 2,
    precondition: isAlive,
    inputMethods: {
      "the GM's commands": ({ creature }) =>
        runInSequence(...Array(2).fill(() => creature.sendAsGm("!hk heal 1"))),
      "an ally's requests, both waiting":
        ({ propertyGame, creatureName }) =>
        () =>
          propertyGame.applyOperation({
            type: "repeated-request",
            creatureName,
            text: "!hk heal 1",
          }),
    },
  },
  "temporary HP": {
    weight: 1,
    precondition: (context) => isLinked(context) && !context.tempHp,
    inputMethods: { "the sheet": (context) => () => context.creature.editSheet("hp_temp", 3) },
  },
};
