import { describe, expect, test } from "vitest";
import { DEFAULT_CREATURE, unpackCreature } from "../../src/rules/creature.ts";
import { rollD20 } from "../../src/rules/dice/dice.ts";
import {
  getEffectiveEntries,
  getLatestUndoGroupId,
  MAX_UNDO_GROUPS,
  recordEntry,
  undoLatestGroup,
} from "../../src/rules/history/history.ts";
import { replayHistory } from "../../src/rules/history/replay.ts";
import { DEFAULT_SETTINGS } from "../../src/rules/settings.ts";
import { NO_GEAR } from "../../src/rules/shield-block/shield.ts";

/** Creates a hero's record. Rolling a die that was not passed in `dice` throws. */
function createRecord(fields = {}, settings = {}) {
  const faces = [];
  const environment = {
    settings: { ...DEFAULT_SETTINGS, ...settings },
    rollDie(sides) {
      if (!faces.length) throw new Error(`An unexpected d${sides} was rolled.`);
      return faces.shift();
    },
    rollSave: (_, dice) => rollD20(dice, { flat: hero.bonus }),
    gear: NO_GEAR,
  };
  let latestId = 0;
  const hero = {
    bonus: 0,
    creature: { ...DEFAULT_CREATURE, rule: "additional", hp: 30, maxHp: 30, ...fields },
    history: [],
    get actionTypes() {
      return getEffectiveEntries(hero.history).map(({ action }) => action.type);
    },
    apply(action, { dice = [], undoGroupId = ++latestId } = {}) {
      faces.push(...dice);
      const pendingEntry = { id: ++latestId, epochId: 0, action, dice: [] };
      return Object.assign(hero, recordEntry(hero, pendingEntry, undoGroupId, environment));
    },
    takeDamage: (amount, options) => hero.apply({ type: "damage", amount }, options),
    undo: () => Object.assign(hero, undoLatestGroup(hero, environment)),
    /** Sets the first hit's damage to `amount`, and replays all later entries. */
    resizeFirstHit(amount) {
      const [firstEntry, ...laterEntries] = getEffectiveEntries(hero.history);
      const pendingEntries = [
        { ...firstEntry, action: { type: "damage", amount } },
        ...laterEntries,
      ];
      const replayInput = {
        amendmentId: "wrong-number",
        initialCreature: unpackCreature(firstEntry.before),
        pendingEntries,
      };
      return Object.assign(hero, replayHistory(hero, replayInput, ++latestId, environment));
    },
  };
  return hero;
}

describe("recording", () => {
  test("an action that changes nothing creates no undo group", () => {
    expect(createRecord().apply({ type: "end-turn" }).history).toEqual([]);
  });

  test("an implicit entry joins the preceding undo group", () => {
    const hero = createRecord({ hasReaction: false }).takeDamage(3);
    const before = getLatestUndoGroupId(hero.history);
    hero.apply({ type: "start-turn", turnId: 9 });
    expect(getLatestUndoGroupId(hero.history)).toBe(before);
    expect(hero.actionTypes).toEqual(["damage", "start-turn"]);
  });

  test("rejected healing of the dead creates no undo group, and is not replayed", () => {
    const hero = createRecord().takeDamage(60).apply({ type: "heal", amount: 5 });
    expect(hero.history).toHaveLength(1);
    expect(hero.resizeFirstHit(10).creature.hp).toBe(20);
  });

  test("one Undo reverts all entries with the same undo group id", () => {
    expect(
      createRecord().takeDamage(3, { undoGroupId: 50 }).takeDamage(4, { undoGroupId: 50 }).undo()
        .creature.hp,
    ).toBe(30);
  });

  test("only the latest undo groups are kept, and only the latest implicit entries of each", () => {
    const hero = createRecord();
    for (let index = 0; index < 20; index++) hero.takeDamage(1);
    for (let tempHp = 1; tempHp <= 50; tempHp++) hero.apply({ type: "sync-values", tempHp });
    expect(hero.history).toHaveLength(MAX_UNDO_GROUPS);
    expect(hero.history.at(-1).entries.length).toBeLessThan(25);
    expect(hero.undo().creature).toMatchObject({ hp: 11, tempHp: 50 });
  });
});

describe("Undo", () => {
  test("is rejected if the history is empty", () => {
    expect(() => createRecord().undo()).toThrow("nothing-to-undo");
  });

  test("keeps later implicit entries", () => {
    const hero = createRecord({ hasReaction: false })
      .takeDamage(3)
      .apply({ type: "start-turn", turnId: 9 });
    expect(hero.undo().creature).toMatchObject({ hp: 30, hasReaction: true });
  });

  test("drops an implicit entry that would now emit an event, and rolls no die for it", () => {
    const dying = { kind: "dying", successes: 0, failures: 0, due: "no" };
    const hero = createRecord({ rule: "last-stand", hp: -1, condition: dying }).apply(
      { type: "stabilize" },
      { dice: [2] },
    );
    hero.apply({ type: "start-turn", turnId: 9 }).undo();
    expect(hero.creature).toMatchObject({ hp: -1, condition: dying, latestTurn: null });
  });

  test("of an amendment restores the entries that it replaced", () => {
    const hero = createRecord()
      .takeDamage(30)
      .apply({ type: "heal", amount: 5 })
      .resizeFirstHit(3)
      .undo();
    expect(hero.creature).toMatchObject({ hp: 5, carriedFailures: 1 });
    expect(getEffectiveEntries(hero.history)[0].action.amount).toBe(30);
  });
});

describe("a replay", () => {
  test("replaces all entries from its first entry on", () => {
    const hero = createRecord().takeDamage(10).takeDamage(4).resizeFirstHit(1);
    expect(hero.creature.hp).toBe(25);
    expect(getEffectiveEntries(hero.history).map(({ action }) => action.amount)).toEqual([1, 4]);
  });

  test("reuses the recorded dice", () => {
    const hero = createRecord()
      .takeDamage(30)
      .apply({ type: "stabilize" }, { dice: [3] });
    expect(hero.resizeFirstHit(31).creature.condition).toEqual({ kind: "stable", seconds: 10_800 });
  });

  test("reuses an automatic roll's bonus, although the hero's bonus has since changed", () => {
    const hero = createRecord({ rule: "last-stand" }, { rolls: "auto" });
    hero.bonus = 4;
    hero.takeDamage(35, { dice: [8] }).bonus = 0;
    expect(hero.resizeFirstHit(33).creature).toMatchObject({ hp: -3, savesLost: 0 });
  });

  test("skips an entry that no longer applies", () => {
    const hero = createRecord()
      .takeDamage(30)
      .apply({ type: "stabilize" }, { dice: [3] })
      .resizeFirstHit(5);
    expect(hero.actionTypes).toEqual(["damage"]);
    expect(hero.creature).toMatchObject({ hp: 25, condition: { kind: "up" } });
  });
});
