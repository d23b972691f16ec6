import { cloneJson, isJsonObject, type JsonObject } from "../../util/json.ts";
import { FORMAT_VERSION } from "../schema.ts";
import { migrateBackupToFormat2, migrateStateToFormat2 } from "./to-2.ts";
import { migrateToFormat3 } from "./to-3.ts";
import { migrateToFormat4 } from "./to-4.ts";
import { migrateToFormat5 } from "./to-5.ts";
import { migrateToFormat6 } from "./to-6.ts";
import { getField } from "./transforms.ts";

/** Keyed by source format. From format 2 on, one function migrates both state and backup. */
const MIGRATIONS: Record<number, (data: JsonObject, dataKind: "state" | "backup") => JsonObject> = {
  1: (data, dataKind) =>
    dataKind === "state" ? migrateStateToFormat2(data) : migrateBackupToFormat2(data),
  2: migrateToFormat3,
  3: migrateToFormat4,
  4: migrateToFormat5,
  5: migrateToFormat6,
};

/** Migrates `data` from any older format to `FORMAT_VERSION`. Returns other values unchanged. */
export function migrateToCurrentFormat(data: unknown, dataKind: "state" | "backup"): unknown {
  if (!isJsonObject(data) || typeof data.version !== "number") return data;
  const migrate = MIGRATIONS[data.version];
  // `cloneJson` removes `undefined` values, as storage does, so that none overwrites a default.
  return migrate
    ? migrateToCurrentFormat(
        cloneJson({ ...migrate(data, dataKind), version: data.version + 1 }),
        dataKind,
      )
    : data;
}

export const isFromNewerVersion = (data: unknown): boolean =>
  Number(getField(data, "version")) > FORMAT_VERSION;
