import { getLast } from "../../util/array.ts";
import type { JsonObject } from "../../util/json.ts";
import {
  getField,
  getRecordItems,
  mapIfRecord,
  mapRecordItems,
  mapRecordValues,
  transformPaths,
} from "./transforms.ts";

const getActionType = (entry: JsonObject): unknown => getField(entry.action, "type");

function migrateCreature(data: unknown, openTurnId?: unknown): unknown {
  return mapIfRecord(data, ({ resting, ...creature }) => {
    const hasTurnBegun = getField(creature.condition, "turnBegun") === true;
    const id = openTurnId ?? (hasTurnBegun ? 0 : undefined);
    return {
      ...creature,
      ...(resting === true && { rest: "gm" }),
      ...(id !== undefined && { turn: { id, open: true } }),
    };
  });
}

function migrateUndoGroup({ before, steps, ...group }: JsonObject): JsonObject {
  const isBlock = getField(getRecordItems(steps)[0]?.action, "block");
  return {
    ...group,
    steps: mapRecordItems(steps, (entry) => ({
      ...entry,
      before: migrateCreature(entry.before),
      ...(getActionType(entry) === "start-turn" && {
        action: { type: "start-turn", turn: entry.id },
      }),
    })),
    ...(before !== undefined && {
      amended: { by: isBlock ? "block" : "correct", before: migrateCreature(before) },
    }),
  };
}

export function migrateStateToFormat2({ creatures, turns, ...state }: JsonObject): JsonObject {
  const firstId = Number(state.serial) || 0;
  const debts = getField(turns, "debts");
  const revertedTurns = Array.isArray(debts) ? debts : [];
  return {
    ...state,
    serial: typeof state.serial === "number" ? firstId + revertedTurns.length : state.serial,
    edition: 0,
    creatures: mapRecordValues(creatures, ({ creature, history }) => {
      const steps = getRecordItems(history).flatMap((group) => getRecordItems(group.steps));
      const lastTurnEntry = getLast(
        steps.filter((entry) => String(getActionType(entry)).endsWith("-turn")),
      );
      const isTurnOpen =
        lastTurnEntry?.turn === getField(turns, "count") &&
        lastTurnEntry &&
        getActionType(lastTurnEntry) === "start-turn";
      return {
        creature: migrateCreature(creature, isTurnOpen ? lastTurnEntry.id : undefined),
        history: mapRecordItems(history, migrateUndoGroup),
      };
    }),
    sheets: mapRecordValues(creatures, ({ boxes, loans }) => ({ boxes, loans })),
    unlanded: {},
    tracker: mapIfRecord(turns, ({ order, count, running, ranks }) => {
      const rows: unknown[] = Array.isArray(order) ? order : [];
      const ahead = revertedTurns.map((revertedTurn, index) => ({
        row: rows[(revertedTurns.length - index) % rows.length] ?? "",
        id: firstId + index + 1,
        start: "quiet",
        was: getField(revertedTurn, "kind") ?? "",
      }));
      const turnLog = { passed: [], ahead };
      return {
        order,
        totals: [],
        count,
        running,
        paused: false,
        closed: [],
        turns: turnLog,
        ranks,
      };
    }),
    notes: mapIfRecord(state.notes, (notes) => ({
      ...notes,
      optionsSaved: notes.optionsSaved ?? 0,
    })),
  };
}

/** A format 1 backup is a state without `serial`, `turns` or histories. */
export const migrateBackupToFormat2 = (backup: JsonObject): JsonObject =>
  transformPaths(migrateStateToFormat2({ ...backup, serial: 0 }), {
    "creatures.*": ({ creature }) => creature,
  });
