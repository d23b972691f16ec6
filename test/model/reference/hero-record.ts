import { applyAction } from "./reducer.ts";
import { isRollDue, rejectsHealing } from "./rules.ts";

/** Whether `action` assigns the HP, so that no late roll is inserted before it. */
const assignsHp = ({ type, values }) => type === "set" && "hp" in values;

/** Healing that had no effect on a dead or spent hero is not replayed. */
const isRejectedHealing = ({ action, before }) =>
  action.type === "heal" && rejectsHealing(before.hero);

/** Whether the roll that was due before `entry` was no longer owed after it, and never made. */
function overtakesRoll({ action, before, heroAfter }) {
  if (!isRollDue(before.hero) || action.type === "roll") return false;
  const replacesSave =
    action.type === "startTurn" && heroAfter.isTurnSaveDue && !before.hero.hasSavedEarly;
  return !isRollDue(heroAfter) || replacesSave;
}

/** A hero and its history. It is immutable, so Undo restores an earlier instance. */
export class HeroRecord {
  /** `latestEntry` links to all earlier entries, including those that `entries` has dropped. */
  constructor(environment, hero, entries = [], latestEntry = undefined) {
    Object.assign(this, { environment, hero, entries, latestEntry });
  }

  /** Appends `action`, or inserts it where it fell due if it is the roll that is due. */
  withAction(action) {
    const makesDueRoll = action.type === "roll" && isRollDue(this.hero);
    return makesDueRoll ? this.#insertRoll(action, []) : this.#appendAction(action);
  }

  /** Applies the action of `entry` again. `isTypedAbove` applies only to the HP that was typed over. */
  withReplayedEntry({ action, before }) {
    const isTypedAbove = action.isTypedAbove && this.hero.hp === before.hero.hp;
    return this.#appendAction({ ...action, isTypedAbove });
  }

  /** Makes the roll that `entriesSinceOvertakenRoll` begins by overtaking. */
  withOvertakenRoll(action) {
    const entries = this.entriesSinceOvertakenRoll;
    return entries[0].before.#insertRoll(action, entries);
  }

  withoutHistory() {
    return new HeroRecord(this.environment, this.hero, [], this.latestEntry);
  }

  #appendAction(action) {
    const { environment, hero, entries } = this;
    const heroAfter = applyAction(hero, action, environment);
    const entry = { action, before: this, heroAfter };
    return new HeroRecord(environment, heroAfter, [...entries, entry], entry);
  }

  /** Applies `action` where the due roll fell due, and replays up to the end of `laterEntries`. */
  #insertRoll(action, laterEntries) {
    const entries = [...this.entriesSinceRollFellDue, ...laterEntries];
    return entries
      .filter((entry) => !isRejectedHealing(entry))
      .reduce(
        (record, entry) => record.withReplayedEntry(entry),
        (entries[0]?.before ?? this).#appendAction(action),
      );
  }

  /** The entries that a late roll would precede, the oldest first. */
  get entriesSinceRollFellDue() {
    const entries = [];
    for (let entry = this.latestEntry; entry; entry = entry.before.latestEntry) {
      if (!isRollDue(entry.before.hero) || entry.action.type === "roll") break;
      if (overtakesRoll(entry) || assignsHp(entry.action)) break;
      entries.unshift(entry);
    }
    return entries;
  }

  /** The latest entry that overtook a roll, and all later ones. Empty if there is none. */
  get entriesSinceOvertakenRoll() {
    const entries = [];
    for (let entry = this.latestEntry; entry; entry = entry.before.latestEntry) {
      entries.unshift(entry);
      if (overtakesRoll(entry)) return entries;
    }
    return [];
  }

  findLatestEntry(predicate) {
    return this.entries.findLast(({ action, before }) => predicate(action, before));
  }
}
