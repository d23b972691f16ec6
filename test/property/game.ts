// A game with three heroes and four monsters, and the operations that users apply to it. Most
// invariants compare two such games.
import * as fc from "fast-check";
import { expect } from "vitest";
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { QUIRKS } from "../../simulator/roll20/quirks.ts";
import { overtookRoll } from "../../src/rules/amendments/late-rolls.ts";
import { unpackCreature } from "../../src/rules/creature.ts";
import { HistoryWindow } from "../../src/rules/history/history-window.ts";
import { createResource, SPENT_RESOURCES_2014 } from "../support/resources.ts";
import { renameShield } from "../support/shields.ts";
import { warmHost } from "../support/warm-host.ts";

// `npm test` runs a few games, `npm run test:long` more, and `npm run soak:invariants` far more.
// `SEED` selects the games. With `SHRINK=0`, a failing game is not shrunk, which can take minutes.
const { SEED = "1", GAMES = "10", SHRINK } = process.env;
export const FAST_CHECK_PARAMETERS = {
  seed: Number(SEED),
  numRuns: Number(GAMES),
  endOnFailure: SHRINK === "0",
};

/** Whether there are enough games to assert that they cover every intended case. */
export const IS_LONG_RUN = FAST_CHECK_PARAMETERS.numRuns >= 60;

/** Ends a game to which the invariant does not apply. */
export class DiscardedGameError extends Error {}

/**
 * Runs `predicate` on `numRuns` samples of `arbitraries`. A discarded game proves nothing, so the
 * check fails if more than a fifth are discarded.
 */
export async function checkInvariant(
  arbitraries,
  predicate,
  numRuns = FAST_CHECK_PARAMETERS.numRuns,
) {
  let discardedCount = 0;
  // fast-check passes one more argument after the samples, which a rest parameter would collect.
  const countingPredicate = (...values) =>
    predicate(...values.slice(0, arbitraries.length)).catch((error) => {
      if (!(error instanceof DiscardedGameError)) throw error;
      discardedCount++;
    });
  await fc.assert(fc.asyncProperty(...arbitraries, countingPredicate), {
    ...FAST_CHECK_PARAMETERS,
    numRuns,
  });
  if (process.env.GAMES) console.log(`${discardedCount} of ${numRuns} games discarded`);
  expect(discardedCount, `games discarded of ${numRuns}`).toBeLessThanOrEqual(numRuns / 5);
}

/** Counts how many times a run reaches each case that an invariant is meant to cover. */
export class CaseCounter {
  #counts = new Map();

  increment(...caseNames) {
    for (const name of caseNames) this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  /** In a long run, fails unless each of `caseNames` was reached `minimumCount` times. */
  expectCoverage(caseNames, minimumCount = 1) {
    const counts = caseNames.map((name) => [name, this.#counts.get(name) ?? 0]);
    if (process.env.GAMES) console.log(counts.map((pair) => pair.join(": ")).join("\n"));
    if (IS_LONG_RUN) expect(counts.filter(([, count]) => count < minimumCount)).toEqual([]);
  }
}

export const arbitraryOneOf = (...values) => fc.constantFrom(...values);

/** A uniform index, to take modulo a list's length. Plain `fc.nat` is biased towards 0. */
export const arbitraryIndex = fc.noBias(fc.nat(999));

/** Generates any quirks and settings. `settings` overrides the arbitraries of some settings. */
export const arbitraryEnvironment = (settings = {}) =>
  fc.record({
    quirks: fc.record(
      Object.fromEntries(
        Object.entries(QUIRKS).map(([name, values]) => [name, arbitraryOneOf(...values)]),
      ),
    ),
    seed: fc.nat(),
    settings: fc.record({
      "death-rule": arbitraryOneOf("additional", "last-stand"),
      saves: arbitraryOneOf(3, 1, 0),
      rolls: arbitraryOneOf("ask", "ask", "auto"),
      "secret-saves": arbitraryOneOf("off", "off", "on", "blind"),
      "save-dc": arbitraryOneOf(10, 10, 14),
      overheal: arbitraryOneOf("off", "on"),
      "check-dc": arbitraryOneOf(12, 12, 8),
      ...settings,
    }),
  });

export const LATE_ROLL_TEXT = "counts from when it was due";

export const HEROES = ["brann", "sable", "wren"];
export const MONSTERS = ["goblin", "lurker"];
export const arbitraryHeroName = arbitraryOneOf(...HEROES);
export const arbitraryD20 = fc.integer({ min: 1, max: 20 });

const createWeightedOperation = (type, fields, weight) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields }),
});

/** `#` in `texts` is a placeholder for the operation's `amount`. */
const createWeightedGmCommand = (weight, ...texts) =>
  createWeightedOperation(
    "gm-command",
    {
      creatureName: arbitraryHeroName,
      text: arbitraryOneOf(...texts),
      amount: fc.integer({ min: 1, max: 12 }),
    },
    weight,
  );

/** Clicks the latest button with one of `labels`, and allows any request that results. */
const createWeightedClick = (weight, ...labels) =>
  createWeightedOperation(
    "click",
    { creatureName: arbitraryHeroName, labels: fc.constant(labels) },
    weight,
  );

const SHEET_BUTTONS = [
  ...["death save", "constitution check", "initiative", "perception", "medicine", "hit die"],
  ...["short rest", "attack", "damage"],
];

export const OPERATIONS = {
  hit: createWeightedOperation(
    "bar",
    {
      creatureName: arbitraryHeroName,
      entry: arbitraryOneOf("-3", "-7", "-12", "-14", "-18", "-22"),
    },
    8,
  ),
  heal: createWeightedOperation(
    "bar",
    { creatureName: arbitraryHeroName, entry: arbitraryOneOf("+2", "+6", "+15", "+40") },
    3,
  ),
  raiseMaximum: createWeightedOperation(
    "raise-maximum",
    { creatureName: arbitraryHeroName, amount: arbitraryOneOf(5), isHpFirst: fc.boolean() },
    1,
  ),
  block: createWeightedGmCommand(2, "!shieldblock # --new"),
  help: createWeightedGmCommand(1, "!deathsave stabilize"),
  roll: createWeightedOperation("roll", { creatureName: arbitraryHeroName }, 4),
  realDie: createWeightedOperation(
    "real-die",
    { creatureName: arbitraryHeroName, face: arbitraryD20 },
    2,
  ),
  lateRoll: createWeightedClick(3, "Roll it now", "Count it"),
  repeatedRequest: createWeightedOperation(
    "repeated-request",
    { creatureName: arbitraryHeroName, text: arbitraryOneOf("!hk heal 1", "!deathsave stabilize") },
    1,
  ),
  next: createWeightedOperation("next", {}, 10),
  back: createWeightedOperation("back", {}, 1),
  monster: createWeightedOperation(
    "bar",
    {
      creatureName: arbitraryOneOf(...MONSTERS),
      entry: arbitraryOneOf("-3", "-120", "-120", "+5"),
    },
    4,
  ),
  tracker: createWeightedOperation(
    "tracker",
    {
      trackerAction: arbitraryOneOf(
        "close",
        "open",
        "open",
        "call",
        "add-monsters",
        "add-monsters",
      ),
    },
    3,
  ),
  time: createWeightedGmCommand(1, "!hk rest short", "!hk rest long", "!hk time #m", "!hk turn"),
  undo: createWeightedGmCommand(1, "!hk undo"),
  restart: createWeightedOperation("restart", {}, 1),
  partyRest: createWeightedGmCommand(1, "!hk rest short --party", "!hk rest long --party"),
  rename: createWeightedOperation(
    "rename-shield",
    {
      creatureName: arbitraryHeroName,
      shieldName: arbitraryOneOf("Shield", "Wooden Shield", "Shield +2"),
    },
    1,
  ),
  sheet: createWeightedOperation(
    "sheet",
    { creatureName: arbitraryHeroName, button: arbitraryOneOf(...SHEET_BUTTONS) },
    4,
  ),
  initiative: createWeightedOperation(
    "player-command",
    { creatureName: arbitraryHeroName, text: arbitraryOneOf("!hk init") },
    1,
  ),
  fix: createWeightedOperation(
    "player-command",
    {
      creatureName: arbitraryHeroName,
      text: arbitraryOneOf("!shieldblock", "!hk fix half", "!deathsave stayup"),
    },
    2,
  ),
};

/** Up to three hits, each of which knocks down a hero who is up. */
export const arbitraryKnockDowns = fc.array(
  fc.record({
    type: arbitraryOneOf("bar"),
    creatureName: arbitraryHeroName,
    entry: arbitraryOneOf("-21"),
  }),
  { maxLength: 3 },
);

export const arbitraryOperations = (kinds = Object.keys(OPERATIONS), maxLength = 30) =>
  fc.array(fc.oneof(...kinds.map((kind) => OPERATIONS[kind])), { maxLength, size: "max" });

const TOOL_WRITE_INTERVAL_MS = 100;

export class PropertyGame {
  /** `prepare` may edit the sheets before the script first starts. */
  static async create({ settings, ...environment }, prepare = () => {}) {
    const driver = new GameDriver({ ...environment, host: warmHost });
    const { bo, game } = driver;
    const gear = { shield: "Shield", tools: ["Smith's Tools"], hit_dice: 20, hit_dice_max: 40 };
    const wren = driver.addHero({
      name: "Wren",
      hp: 12,
      max: 12,
      linked: false,
      ...gear,
      ...SPENT_RESOURCES_2014,
    });
    const creatures = {
      brann: driver.addHero({ hp: 20, max: 20, ...gear, ...SPENT_RESOURCES_2014 }),
      sable: driver.addHero({
        name: "Sable",
        hp: 16,
        max: 16,
        sheet: 2024,
        player: bo,
        ...gear,
        shield: "Shield +1",
      }),
      wren,
      // A second unlinked token of the same character, as after a change of page.
      wrenCopy: driver.addToken(wren, { name: "Wren", bar1_value: 12, bar1_max: 12 }),
      goblin: driver.addMonster(),
      lurker: driver.addMonster({ name: "Lurker", token: { layer: "gmlayer" } }),
      wolf: driver.addMonster({ name: "Wolf" }),
      boar: driver.addMonster({ name: "Boar" }),
    };
    creatures.sable.sheet2024.updateStore(
      ({ integrants }) => (integrants.integrants.rage = createResource("Rage", 1)),
    );
    const propertyGame = Object.assign(new PropertyGame(), {
      driver,
      game,
      settings,
      ...creatures,
    });
    prepare(propertyGame);
    await driver.start(settings);
    const { brann, goblin, sable, lurker } = creatures;
    await driver.openTracker(brann, goblin, sable, lurker, wren);
    return propertyGame;
  }

  /**
   * Gives each die a constant face in proportion to `d20`, so that two games need not roll in the
   * same order.
   */
  fixDice(d20) {
    const { dice } = this.game;
    dice.roll = (sides) => {
      const face = dice.queuedFaces.shift() ?? Math.ceil((d20 * sides) / 20);
      dice.history.push([sides, face]);
      return face;
    };
    return this;
  }

  get isCombatActive() {
    return ["rolling", "running"].includes(this.game.state.HardKnocks.tracker.phase);
  }

  get isTrackerOpen() {
    return Boolean(this.game.campaign.props.initiativepage);
  }

  /** Returns the stored record of the creature `name`. */
  getStoredRecord(name) {
    const { token, character } = this[name];
    return this.game.state.HardKnocks.creatures[token.props.bar1_link ? character.id : token.id];
  }

  /** Whether a Constitution check, or the immediate save after repeated knock-downs, is due. */
  isCheckDue(name) {
    const { condition } = this.getStoredRecord(name)?.creature ?? {};
    return Boolean(condition?.checkDue || condition?.due === "at-once");
  }

  get latestId() {
    return this.game.state.HardKnocks.latestId;
  }

  get latestEntryId() {
    return Math.max(
      0,
      ...Object.values(this.game.state.HardKnocks.creatures).map(
        ({ history }) => history.at(-1)?.id ?? 0,
      ),
    );
  }

  /** Returns each hero's status and visible fields, by name. */
  async getHeroSnapshots() {
    const snapshots = {};
    for (const name of [...HEROES, "wrenCopy"]) snapshots[name] = await this[name].getSnapshot();
    return snapshots;
  }

  #applyTrackerAction(trackerAction) {
    const { driver, game } = this;
    if (trackerAction === "call") return driver.sendChat(driver.gm, "!hk init call");
    if (trackerAction === "add-monsters")
      return driver.sendChat(driver.gm, "!hk init --roll 1", this.wolf, this.boar);
    return driver.runAndSettle(() => (game.tracker.open = trackerAction === "open"));
  }

  /** Returns the player who does not control `creature`. */
  getAlly(creature) {
    const { ann, bo } = this.driver;
    return creature.player === ann ? bo : ann;
  }

  /**
   * Returns the latest button about `creature` that `player` can see, with one of `labels`. With
   * `entryId`, the button must amend that history entry.
   */
  findLatestButton(creature, player, { labels, entryId }) {
    const ids = [creature.id, creature.character.id];
    return this.game.chat.log
      .filter((message) => message.isVisibleTo(player))
      .flatMap(({ buttons }) => buttons)
      .filter(({ command }) => !entryId || command.includes(`--hit ${entryId} `))
      .findLast(
        ({ label, command }) => labels.includes(label) && ids.some((id) => command.includes(id)),
      );
  }

  /** Returns the entries of the creature `name` that overtook a roll, and that Fix can reach. */
  getOvertakingEntries(name) {
    const { creature, history = [] } = this.getStoredRecord(name) ?? {};
    const historyWindow = new HistoryWindow({ creature: unpackCreature(creature), history }, 0);
    return historyWindow.entries.filter((entry) => overtookRoll(historyWindow, entry));
  }

  /** Clicks the result of `findLatestButton`, if there is one, and allows any request. */
  async clickLatestButton(creature, player, filter) {
    const button = this.findLatestButton(creature, player, filter);
    const output = await this.driver.runAndSettle(
      () => button && this.game.chat.click(player, button.command),
    );
    return output.allowIfRequested();
  }

  /** An ally sends `text` twice, and the GM allows each request only after both have arrived. */
  async #repeatRequest(creature, text) {
    const sendRequest = () => this.driver.sendChat(this.getAlly(creature), text, creature);
    const [first, second] = [await sendRequest(), await sendRequest()];
    await first.allowIfRequested();
    return second.allowIfRequested();
  }

  /** One tool raises both the HP and the maximum by `amount`, as for Aid, in two writes. */
  async #raiseHpAndMaximum(creature, { amount, isHpFirst }) {
    const { game, driver } = this;
    const { token, character, bar } = creature;
    const { maxHp } = await creature.getStatus();
    const createWrite = (field, barProperty, value) => () =>
      token.props.bar1_link
        ? game.editSheet(character, field, value)
        : game.edit(token, { [barProperty]: String(value) });
    const writes = [
      createWrite("hp_max", "bar1_max", maxHp + amount),
      createWrite("hp", "bar1_value", bar + amount),
    ];
    const [firstWrite, secondWrite] = isHpFirst ? writes.toReversed() : writes;
    return driver.runAndSettle(() => {
      firstWrite();
      game.clock.schedule(TOOL_WRITE_INTERVAL_MS, secondWrite);
    });
  }

  async #makeDueRoll(creature) {
    if (!(await creature.getStatus()).rollDue) return this.driver.wait();
    return creature.player ? creature.sendAsPlayer("!deathsave") : creature.sendAsGm("!deathsave");
  }

  async applyOperation(operation) {
    const { driver } = this;
    const creature = this[operation.creatureName];
    const handlers = {
      bar: () => creature.typeInBar(operation.entry),
      "gm-command": () => creature.sendAsGm(operation.text.replace("#", operation.amount)),
      "player-command": () => creature.sendAsPlayer(operation.text),
      sheet: () => creature.clickSheet(operation.button, { separateDamageRoll: true }),
      roll: () => this.#makeDueRoll(creature),
      "real-die": () => creature.sendAsPlayer(`!deathsave --roll ${operation.face}`),
      click: () => this.clickLatestButton(creature, creature.player, operation),
      "repeated-request": () => this.#repeatRequest(creature, operation.text),
      "raise-maximum": () => this.#raiseHpAndMaximum(creature, operation),
      next: () => (this.isTrackerOpen ? driver.clickNext() : driver.wait()),
      back: () => (this.isTrackerOpen ? driver.clickBack() : driver.wait()),
      tracker: () => this.#applyTrackerAction(operation.trackerAction),
      "rename-shield": () => renameShield(creature, operation.shieldName),
      restart: () => driver.restart(),
    };
    return handlers[operation.type]();
  }

  async applyOperations(operations) {
    for (const operation of operations) await this.applyOperation(operation);
    return this;
  }
}
