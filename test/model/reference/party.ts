// The model of a game: two heroes, the turn order, and the states that Undo and Back restore.
import { HeroRecord } from "./hero-record.ts";
import {
  createHero,
  getCarriedFailures,
  hasCondition,
  hasObservableDifference,
  isRollDue,
} from "./rules.ts";

export const HEROES = [
  { name: "Brann", sheet: 2014, maxHp: 20, shield: { name: "Wooden Shield", dr: 3, maxHp: 12 } },
  { name: "Sable", sheet: 2024, maxHp: 16, shield: { name: "Shield", dr: 5, maxHp: 20 } },
];

/** The monster has the last row index, and the first turn. */
const MONSTER_ROW = HEROES.length;
const ROW_COUNT = MONSTER_ROW + 1;

export class Party {
  /** The number of turns that Back has reverted, and whether the current turn repeats one. */
  revertedTurnCount = 0;
  isTurnRepeated = false;

  /** "closed", "combat", or "paused": left open after a rest or passed time. */
  tracker = "closed";
  currentRow = MONSTER_ROW;
  /** Identifies the current turn. Back decrements it. */
  turn = 0;
  /** The `records` before each undo group that Undo is certain to revert, the latest last. */
  undoStack = [];
  /** The `records` before and after each Next that Back is certain to revert. */
  nextStack = [];
  /** Whether the GM has left a rest request unanswered in this combat. */
  hasPendingRestRequest = false;

  constructor(environment) {
    this.environment = environment;
    this.records = HEROES.map((hero) => new HeroRecord(environment, createHero(hero, environment)));
  }

  /** `requesterIndex` is the hero whose request for the rest the GM allowed, if any. */
  applyPartyRest(action, requesterIndex) {
    this.pauseCombat();
    for (const heroIndex of HEROES.keys())
      this.applyImplicit(
        heroIndex,
        heroIndex === requesterIndex
          ? { ...action, sources: [...action.sources, "player"] }
          : action,
      );
    this.clearHistory();
  }

  get isInCombat() {
    return this.tracker === "combat";
  }

  get nextRow() {
    return (this.currentRow + 1) % ROW_COUNT;
  }

  get previousRow() {
    return (this.currentRow + ROW_COUNT - 1) % ROW_COUNT;
  }

  get isPermanentlyDead() {
    return this.records.every(({ hero }) => hasCondition(hero, "dead") && hero.hadLastStand);
  }

  /**
   * If `records` has no observable difference, the script may create no undo group, so the model
   * can no longer predict Undo.
   */
  recordUndoGroup(records) {
    const hasEffect = records.some(({ hero }, heroIndex) =>
      hasObservableDifference(hero, this.records[heroIndex].hero),
    );
    this.undoStack = hasEffect ? [...this.undoStack.slice(-9), this.records] : [];
    this.records = records;
  }

  applyUndoable(heroIndex, action) {
    this.recordUndoGroup(this.records.with(heroIndex, this.records[heroIndex].withAction(action)));
  }

  /** Applies an `action` that has no Undo of its own. */
  applyImplicit(heroIndex, action) {
    if (heroIndex !== MONSTER_ROW)
      this.records = this.records.with(heroIndex, this.records[heroIndex].withAction(action));
    this.undoStack = [];
  }

  applyImplicitToAll(action) {
    for (const heroIndex of HEROES.keys()) this.applyImplicit(heroIndex, action);
  }

  /** Makes everything so far unreachable for Undo and Back. */
  clearHistory() {
    this.records = this.records.map((record) => record.withoutHistory());
    this.undoStack = [];
    this.nextStack = [];
  }

  undo() {
    this.records = this.undoStack.pop();
  }

  startCombat(currentRow = MONSTER_ROW) {
    this.applyImplicitToAll({ type: "startCombat" });
    this.clearHistory();
    Object.assign(this, { tracker: "combat", currentRow });
  }

  /** The current turn continues until another one starts. */
  endCombat(tracker) {
    this.applyImplicitToAll({ type: "endCombat", isClosed: tracker === "closed" });
    this.clearHistory();
    this.tracker = tracker;
    if (tracker === "closed") this.hasPendingRestRequest = false;
  }

  /** A rest or passed time from the GM pauses an active combat. */
  pauseCombat() {
    if (this.isInCombat) this.endCombat("paused");
  }

  /** `skippedHeroIndexes` are the heroes to whom this Next has already been applied. */
  advanceTurn(skippedHeroIndexes = []) {
    this.isTurnRepeated = this.revertedTurnCount > 0;
    this.revertedTurnCount = Math.max(0, this.revertedTurnCount - 1);
    const before = this.records;

    this.applyImplicitToAll({ type: "passTurn" });
    if (!skippedHeroIndexes.includes(this.currentRow))
      this.applyImplicit(this.currentRow, { type: "endTurn" });
    this.currentRow = this.nextRow;
    this.turn++;

    if (!skippedHeroIndexes.includes(this.currentRow))
      this.applyImplicit(this.currentRow, { type: "startTurn" });
    this.nextStack = skippedHeroIndexes.length
      ? []
      : [...this.nextStack.slice(-3), { before, after: this.records }];
  }

  /** Returns a hero's entries since the latest Next, or undefined if an earlier one was amended. */
  getEntriesSinceNext(heroIndex) {
    const { entries } = this.records[heroIndex];
    const entriesAtNext = this.nextStack.at(-1).after[heroIndex].entries;
    const isUnamended = entriesAtNext.every((entry, index) => entry === entries[index]);
    return isUnamended ? entries.slice(entriesAtNext.length) : undefined;
  }

  /** Returns a hero's record with every entry since the latest Next, but without that Next. */
  replayWithoutNext(heroIndex) {
    return this.getEntriesSinceNext(heroIndex).reduce(
      (record, entry) => record.withReplayedEntry(entry),
      this.nextStack.at(-1).before[heroIndex],
    );
  }

  /**
   * The hero whose turn the latest Next started, if a later entry depends on that turn's save,
   * reaction or death.
   */
  get unrevertibleHeroIndexes() {
    const { currentRow } = this;
    if (currentRow === MONSTER_ROW) return [];
    const recordBeforeNext = this.nextStack.at(-1).before[currentRow];
    const usesTurn = ({ action, before }) =>
      (action.type === "roll" && before.hero.isTurnSaveDue) ||
      (action.isBlocked && !recordBeforeNext.hero.reaction);
    const resurrectsLivingHero = ({ action, before }) =>
      action.type === "resurrect" && !hasCondition(before.hero, "dead");
    return this.getEntriesSinceNext(currentRow).some(usesTurn) ||
      this.replayWithoutNext(currentRow).entries.some(resurrectsLivingHero)
      ? [currentRow]
      : [];
  }

  /** Reverts the latest Next, and keeps the later entries as if they had preceded it. */
  revertTurn() {
    const keptHeroIndexes = this.unrevertibleHeroIndexes;
    this.records = this.records.map((record, heroIndex) =>
      keptHeroIndexes.includes(heroIndex) ? record : this.replayWithoutNext(heroIndex),
    );
    this.nextStack.pop();
    this.revertedTurnCount++;
    this.currentRow = this.previousRow;
    this.turn--;
    this.undoStack = [];
  }

  /** Returns the expected status, bar and sheet values. An undefined value is not compared. */
  getExpectedState(heroIndex) {
    const { hero } = this.records[heroIndex];
    const { hp, maxHp, tempHp, condition, successes, saves, shieldHp } = hero;
    const displayedHp = HEROES[heroIndex].sheet === 2024 ? Math.max(0, hp) : hp;
    const isDead = hasCondition(hero, "dead");
    // The manual does not specify the counts of a dead hero.
    const unlessDead = (value) => (isDead ? undefined : value);
    return {
      hp,
      maxHp,
      tempHp,
      bar: displayedHp,
      sheetHp: displayedHp,
      condition,
      saves,
      shieldHp,
      successes: unlessDead(successes),
      failures: unlessDead(hp > 0 ? 0 : hero.failures + getCarriedFailures(hero)),
      carried: unlessDead(getCarriedFailures(hero)),
      rollDue: isRollDue(hero),
      reaction: unlessDead(hero.reaction),
    };
  }
}
