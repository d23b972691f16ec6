// An input error is input that is wrong, or was entered before all was known. `prepare` runs in
// both games. `enter` makes the error, and returns the output. `amendmentLabels` lists the
// amendments that correct it. `directCommands` gives, by label, the command that enters the correct
// input in the control game. For a label without one, the control game makes the error too, and
// amends it immediately.

const usesLastStandRule = ({ settings }) => settings["death-rule"] === "last-stand";
const getSheetButton = (propertyGame) =>
  usesLastStandRule(propertyGame) ? "constitution check" : "death save";
const typeDamage = (creature, { amount }) => creature.typeInBar(`-${amount}`);
const knockDown = (creature) => creature.typeInBar(`-${creature.bar + 2}`);

/**
 * Knocks `creature` down, and advances turns until a roll is due. After a save that was rolled
 * early, that takes two rounds.
 */
async function makeRollDue(creature) {
  await knockDown(creature);
  for (let turn = 0; turn < 10 && !(await creature.getStatus()).rollDue; turn++)
    await creature.driver.clickNext();
}

/** `makeRollDue` must have the same effect in both games, so this requires `areGamesEqual`. */
const withRollDue = (inputError) => ({
  precondition: ({ areGamesEqual, condition, propertyGame }) =>
    areGamesEqual &&
    condition === "up" &&
    propertyGame.isCombatActive &&
    propertyGame.settings.rolls === "ask",
  prepare: makeRollDue,
  ...inputError,
});

export const INPUT_ERRORS = {
  "a hit": {
    weight: 6,
    enter: typeDamage,
    directCommands: {
      "Wrong number": ({ intendedAmount }) => `!hk damage ${intendedAmount}`,
      "Half damage": ({ amount }) => `!hk damage ${Math.floor(amount / 2)}`,
      "Shield block": ({ amount }) => `!shieldblock ${amount} --new`,
      "Block, resisted": ({ amount }) => `!shieldblock ${amount} --new --resist`,
      "Was a critical": ({ amount }) => `!hk damage ${amount} --crit`,
    },
  },
  "a knock-down with a carried failure": {
    precondition: ({ areGamesEqual, condition, propertyGame }) =>
      areGamesEqual && condition === "up" && !usesLastStandRule(propertyGame),
    prepare: (creature) => creature.sendAsGm("!hk set carried 1"),
    enter: knockDown,
    amendmentLabels: ["Had rested"],
  },
  "a hit at 0 HP": {
    precondition: ({ areGamesEqual, condition }) => areGamesEqual && condition === "up",
    prepare: knockDown,
    enter: (creature) => creature.typeInBar("-3"),
    amendmentLabels: ["Was a critical"],
  },
  "one attack in two parts": {
    // The hero must survive the first part, since damage to the dead is not counted.
    precondition: ({ hp, failures }, { amount }) => hp + 6 > amount && failures < 2,
    async enter(creature, values) {
      await typeDamage(creature, values);
      return creature.typeInBar("-3");
    },
    amendmentLabels: ["Same attack"],
    directCommands: { "Same attack": ({ amount }) => `!hk damage ${amount + 3}` },
  },
  "a hit less the temporary HP": {
    precondition: ({ isLinked, hp }) => isLinked && hp > 0,
    async prepare(creature, { propertyGame }) {
      // An earlier input error may have rolled the check in only one game. A Last Stand ends
      // temporary HP, so the order matters.
      if (usesLastStandRule(propertyGame) && (await creature.getStatus()).rollDue) {
        await creature.sendAsGm("!deathsave");
        propertyGame.mayHaveExtraRoll = true;
      }
      await creature.editSheet("hp_temp", 3);
    },
    enter: typeDamage,
    amendmentLabels: ["Already subtracted"],
    directCommands: { "Already subtracted": ({ amount }) => `!hk damage ${amount + 3}` },
  },
  "a value typed over a hit": {
    precondition: ({ areGamesEqual, condition, hp, tempHp }) =>
      areGamesEqual && condition === "up" && hp > 3 && !tempHp,
    async enter(creature) {
      await creature.typeInBar("0");
      return creature.typeInBar("3");
    },
    amendmentLabels: ["Never went down"],
    directCommands: { "Never went down": ({ hp }) => `!hk damage ${hp - 3}` },
  },
  "a bar that shows the rest of a hit late": {
    precondition: ({ areGamesEqual, condition, creatureName, tempHp }) =>
      areGamesEqual && condition === "up" && creatureName === "sable" && !tempHp,
    async enter(creature) {
      const { quirks } = creature.game;
      const originalQuirks = { ...quirks };
      Object.assign(quirks, { sheetBeforeBar: true, barEventDelay: 900 });
      await knockDown(creature);
      await creature.driver.wait();
      Object.assign(quirks, originalQuirks);
    },
    /** The script amends this automatically. */
    getControlCommand: ({ hp }) => `!hk damage ${hp + 2}`,
  },
  "a failed roll": withRollDue({
    enter: (creature) => creature.sendAsPlayer("!deathsave --roll 7"),
    amendmentLabels: ["Add a bonus", "Reroll"],
    directCommands: {
      "Add a bonus": () => "!deathsave --roll 7 --bonus 5",
      Reroll: () => "!deathsave",
    },
  }),
  "two d20s": withRollDue({
    weight: 5,
    async enter(creature, { propertyGame, intendedAmount }) {
      const dice = intendedAmount % 2 ? [4, 15] : [15, 4];
      const output = await creature.clickSheet(
        getSheetButton(propertyGame),
        { mode: "always" },
        ...dice,
      );
      // The 2024 sheet rolls only one d20, so the second face must not stay queued.
      creature.game.dice.queuedFaces.length = 0;
      return output;
    },
    amendmentLabels: ["It had advantage", "It had disadvantage"],
    directCommands: {
      "It had advantage": () => "!deathsave --roll 15",
      "It had disadvantage": () => "!deathsave --roll 4",
    },
  }),
  "an exhausted hero's roll": withRollDue({
    async prepare(creature) {
      const exhaustion = { type: "Exhaustion", value: 3 };
      creature.sheet2024?.updateStore(
        ({ integrants }) => (integrants.integrants.exhaustion = exhaustion),
      );
      await makeRollDue(creature);
    },
    enter: (creature) => creature.sendAsPlayer("!deathsave --roll 14"),
    amendmentLabels: ["Take off exhaustion"],
    directCommands: { "Take off exhaustion": () => "!deathsave --roll 14 --bonus -6" },
  }),
  "a second roll on the sheet": withRollDue({
    async enter(creature, { propertyGame }) {
      await creature.sendAsPlayer("!deathsave --roll 3");
      return creature.clickSheet(getSheetButton(propertyGame), { mode: "normal" }, 16);
    },
    amendmentLabels: ["Use this roll"],
    directCommands: { "Use this roll": () => "!deathsave --roll 16" },
  }),
  "a roll that is ticked as well": withRollDue({
    async enter(creature) {
      await creature.sendAsPlayer("!deathsave --roll 3");
      const { successes, failures } = creature.deathSaveBoxes;
      const box = failures < 3 ? `fail${failures + 1}` : `succ${Math.min(3, successes + 1)}`;
      return creature.editSheet(`deathsave_${box}`, "on");
    },
    amendmentLabels: ["That was the same roll"],
    directCommands: { "That was the same roll": () => "!deathsave --roll 3" },
  }),
  "a Downed hero's rest on the sheet": {
    precondition: ({ areGamesEqual, condition, propertyGame }) =>
      areGamesEqual &&
      condition === "up" &&
      usesLastStandRule(propertyGame) &&
      propertyGame.settings.rolls === "ask",
    async prepare(creature, { propertyGame }) {
      await knockDown(creature);
      await creature.sendAsPlayer("!deathsave --roll 19");
      await propertyGame.applyOperation({ type: "tracker", trackerAction: "close" });
    },
    enter: (creature) => creature.editSheet("hit_dice", creature.hitDice - 1),
    amendmentLabels: ["Up at 1 HP"],
  },
};

export const MONSTER_KNOCK_DOWN = {
  enter: (creature) => creature.typeInBar("-9"),
  amendmentLabels: ["Make death saves"],
};
