// Arbitraries for a random scenario: an environment, and user actions.
import * as fc from "fast-check";
import { QUIRKS } from "../../../simulator/roll20/quirks.ts";

// `npm run soak:random` runs far more scenarios, from any `SEED`. With `SHRINK=1`, a failing
// scenario is also shrunk, which takes minutes.
const { SEED = "1", SCENARIOS = "25" } = process.env;
export const RUN_PARAMETERS = {
  seed: Number(SEED),
  numRuns: Number(SCENARIOS),
  endOnFailure: !process.env.SHRINK,
};

const pick = (...values) => fc.constantFrom(...values);
const arbitraryCreatureIndex = fc.nat(5);
const arbitrarySmallAmount = fc.integer({ min: 1, max: 14 });
const arbitraryAmount = fc.oneof(
  { weight: 4, arbitrary: arbitrarySmallAmount },
  fc.integer({ min: 15, max: 70 }),
);
const createWeightedAction = (type, fields = {}, weight = 1) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields }),
});

export const arbitraryEnvironment = fc.record({
  quirks: fc.record(
    Object.fromEntries(Object.entries(QUIRKS).map(([name, values]) => [name, pick(...values)])),
  ),
  rule: pick("additional", "last-stand", "last-stand", "standard"),
  saves: pick(0, 1, 3),
  seed: fc.nat(),
});

/**
 * Splits a list of commands. In a command, `#` stands for `amount` and `@` for another token's id.
 */
const splitCommands = (text) => text.trim().split(/\s*[,\n]\s*/);

/** Commands that amend a creature's history. */
export const AMENDMENT_COMMANDS = splitCommands(`
  !shieldblock, !shieldblock #, !shieldblock # --resist, !shieldblock --force
  !deathsave crit, !deathsave stayup, !deathsave knockout, !deathsave add #, !deathsave hero
  !hk correct, !hk correct #, !hk correct --damage #, !hk subtracted
  !hk fix half, !hk fix same, !hk fix never-down, !deathsave late, !deathsave late --roll 3`);

export const MUTATING_COMMANDS = splitCommands(`
  !deathsave, !deathsave --roll 1, !deathsave --roll 8, !deathsave --roll 20, !deathsave passaway
  !deathsave stabilize, !deathsave kill, !deathsave resurrect #, !deathsave reveal
  !shieldblock # --resist --new, !shieldblock equip wood, !shieldblock unequip
  !shieldblock repair, !shieldblock repair whole
  !hk damage #, !hk damage # --crit, !hk heal #, !hk init allow stealth
  !hk rest short, !hk rest short --hit-dice, !hk rest long, !hk hit-dice
  !hk time #s, !hk time #m, !hk time 2h, !hk turn
  !hk set hp #, !hk set hp -#, !hk set saves 0, !hk set carried 2, !hk set failures 2
  !hk set shield-hp 1`);

const COMMANDS = [
  ...AMENDMENT_COMMANDS,
  ...MUTATING_COMMANDS,
  ...splitCommands(`
    !deathsave, !deathsave medicine @, !shieldblock, !hk init, !hk init stealth
    !hk undo, !hk undo, !hk reset, !hk set role hero, !hk set role monster
    !hk, !hk shield, !hk status, !hk status --ids @, !hk check, !hk fix, !hk fix, !hk fix link
    !hk backup, !hk restore, !hk restore --confirm, !hk damage x, !hk --ids, !hk set`),
];
const SETTINGS = [
  ...["additional", "last-stand", "standard", "off"].map((rule) => `death-rule ${rule}`),
  ...[
    "saves 0",
    "saves 5",
    "rolls auto",
    "rolls ask",
    "healing from-zero",
    "immediate-save 3",
    "odd-point shield",
  ],
  ...[
    "secret-saves on",
    "secret-saves off",
    "secret-saves blind",
    "save-dc 15",
    "overheal on",
    "overheal off",
    "temp-hp off",
    "temp-hp on",
    "shield-bar 2",
    "shield-bar none",
  ],
];

const WEIGHTED_HIT = createWeightedAction(
  "bar",
  { creatureIndex: arbitraryCreatureIndex, entry: arbitraryAmount.map((amount) => `-${amount}`) },
  8,
);
const arbitraryBarEntry = fc.oneof(
  arbitrarySmallAmount.map((amount) => `+${amount}`),
  arbitrarySmallAmount.map(String),
  pick("0", "1", "x"),
);
const arbitraryBoxField = pick("deathsave_fail1", "deathsave_fail2", "deathsave_succ1");
const arbitraryTrackerMove = pick("next", "next", "next", "next", "next", "back", "sort", "remove");

/** Edits that users can make whether or not the script is running. */
const WEIGHTED_EDITS = [
  WEIGHTED_HIT,
  createWeightedAction(
    "bar",
    { creatureIndex: arbitraryCreatureIndex, entry: arbitraryBarEntry },
    5,
  ),
  createWeightedAction(
    "sheet",
    { creatureIndex: arbitraryCreatureIndex, field: pick("hp", "hp_temp"), value: fc.nat(20) },
    3,
  ),
  createWeightedAction(
    "sheet",
    { creatureIndex: arbitraryCreatureIndex, field: arbitraryBoxField, value: pick("on", "0") },
    2,
  ),
  createWeightedAction("beyond20-hp", {
    creatureIndex: fc.nat(1),
    hp: fc.nat(16),
    tempHp: pick(0, 0, 4),
  }),
  createWeightedAction("rest", {
    creatureIndex: fc.nat(3),
    button: pick("short rest", "long rest"),
  }),
  createWeightedAction("tracker", { move: arbitraryTrackerMove }, 8),
  createWeightedAction(
    "tracker",
    { move: pick("clear", "fill", "fill", "close", "open", "open") },
    3,
  ),
];

const arbitraryD20Button = pick(
  "death save",
  "death save",
  "constitution check",
  "initiative",
  "medicine",
);
const arbitraryWhisper = pick(false, false, true);
const WEIGHTED_ROLLS = [
  createWeightedAction(
    "roll",
    {
      creatureIndex: arbitraryCreatureIndex,
      button: fc.oneof({ weight: 5, arbitrary: arbitraryD20Button }, pick("hit die")),
      whisper: arbitraryWhisper,
    },
    4,
  ),
  createWeightedAction("beyond20", {
    creatureIndex: fc.nat(1),
    button: arbitraryD20Button,
    whisper: arbitraryWhisper,
    digital: fc.boolean(),
  }),
];

const createWeightedCommand = (texts, weight) =>
  createWeightedAction(
    "command",
    {
      creatureIndex: arbitraryCreatureIndex,
      otherIndex: arbitraryCreatureIndex,
      amount: arbitraryAmount,
      text: pick(...texts),
      sender: pick("gm", "gm", "gm", "ann", "bo", "script"),
      hasSelection: pick(true, true, false),
    },
    weight,
  );

/** The script loses some or all of its state, with no other change to the game. */
export const arbitraryStateLoss = fc.oneof(
  createWeightedAction("restart"),
  createWeightedAction("copy"),
  createWeightedAction("rollback", { offset: fc.nat(3) }),
);

/** Excludes reverting a turn, which needs a history that a copy of the game lacks. */
export const arbitraryForwardAction = fc.oneof(
  WEIGHTED_HIT,
  createWeightedAction(
    "bar",
    {
      creatureIndex: arbitraryCreatureIndex,
      entry: arbitraryAmount.map((amount) => `+${amount + 1}`),
    },
    3,
  ),
  createWeightedAction(
    "tracker",
    { move: arbitraryTrackerMove.filter((move) => move !== "back" && move !== "sort") },
    8,
  ),
  createWeightedCommand(MUTATING_COMMANDS, 8),
);

export const arbitraryAction = fc.oneof(
  ...WEIGHTED_EDITS,
  ...WEIGHTED_ROLLS,
  createWeightedCommand(COMMANDS, 18),
  createWeightedAction("setting", { text: pick(...SETTINGS) }, 2),
  // Players click the GM's buttons too, and the GM clicks Allow.
  createWeightedAction("button", { offset: fc.nat(12), sender: pick("gm", "gm", "ann", "bo") }, 8),
  createWeightedAction("button", { offset: pick(0), sender: pick("gm"), label: pick("Allow") }, 2),
  createWeightedAction("token", {
    creatureIndex: arbitraryCreatureIndex,
    move: pick("drop", "delete", "stand"),
  }),
  createWeightedAction("outage", {
    edits: fc.array(fc.oneof(...WEIGHTED_EDITS), { maxLength: 4 }),
  }),
  { weight: 2, arbitrary: arbitraryStateLoss },
);

export const createCommandAction = (creatureIndex, text, amount = 1) => ({
  type: "command",
  creatureIndex,
  otherIndex: 0,
  amount,
  text,
  sender: "gm",
  hasSelection: true,
});

const createSettingAction = (text) => ({ type: "setting", text });
const createCommandActions = (creatureIndex, texts) =>
  splitCommands(texts).map((text) => createCommandAction(creatureIndex, text));

/**
 * Initial actions that reach states that random ones rarely do: a hero is spent, or has an
 * unrevealed outcome.
 */
export const arbitraryOpening = fc.oneof(
  fc.constant([]),
  fc
    .nat(2)
    .map((creatureIndex) => [
      createSettingAction("death-rule last-stand"),
      ...createCommandActions(creatureIndex, "!hk set saves 0, !hk damage 70, !hk turn, !hk turn"),
    ]),
  fc.tuple(fc.nat(2), pick(5, 15)).map(([creatureIndex, face]) => [
    createSettingAction("death-rule additional"),
    createSettingAction("secret-saves on"),
    { type: "tracker", move: "clear" },
    { type: "bar", creatureIndex, entry: "0" },
    ...Array(3).fill(createCommandAction(creatureIndex, `!deathsave --roll ${face}`)),
    ...["ann", "bo"].map((sender) => ({
      ...createCommandAction(creatureIndex, "!hk status"),
      sender,
      hasSelection: false,
    })),
  ]),
);
