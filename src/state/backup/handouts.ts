import * as v from "valibot";
import { createHandout, getAllHandouts, getHandout, readGmNotes } from "../../roll20/journal.ts";
import { getTextProperty, type Roll20Object, setProperties } from "../../roll20/objects.ts";
import { parseJson } from "../../util/json.ts";
import { normalizeName } from "../../util/text.ts";
import { isFromNewerVersion, migrateToCurrentFormat } from "../migrations/migrate.ts";
import { Backup } from "../schema.ts";

// A backup is JSON in the GM notes of a handout.

export const AUTOMATIC_BACKUP_NAME = "HardKnocks backup";
export const MANUAL_BACKUP_NAME = `${AUTOMATIC_BACKUP_NAME} (manual)`;

/** Escapes every character in `json` that Roll20's text editor could change. */
const encodeGmNotes = (json: string): string =>
  json
    .replace(/\\(["\\])/g, (_, escaped: string) => (escaped === '"' ? "\\u0022" : "\\u005c"))
    .replace(
      /[^\w{}[\]:,".\\-]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );

/** Every format's JSON starts with this, and contains it nowhere else. */
const BACKUP_PREFIX = '{"version":';

/** Parses the JSON object at the start of `text`, and ignores whatever follows it. */
function parseLeadingObject(text: string): unknown {
  let depth = 0;
  for (const { 0: token, index = 0 } of text.matchAll(/"(?:[^"\\]|\\.)*"?|[{}]/g)) {
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (depth === 0) return parseJson(text.slice(0, index + 1));
  }
  return undefined;
}

/** Returns each object in `gmNotes` that may be a backup. A GM may have typed text around it. */
function decodeGmNotes(gmNotes: string): unknown[] {
  // A tag contains no braces, so a "<" above the backup and a ">" below it do not form one.
  const text = gmNotes.replace(/<[^<>{}]*>|&nbsp;|\s/g, "").replace(/&quot;|&#34;/g, '"');
  const [, ...sections] = text.split(BACKUP_PREFIX);
  return sections.map((section) => parseLeadingObject(BACKUP_PREFIX + section));
}

/**
 * Returns the handout `id` if it is still called `name`, or else creates one. A handout that the GM
 * has renamed is never overwritten.
 */
export function getOrCreateBackupHandout(
  id: string | undefined,
  name: string,
  notes: string,
): Roll20Object {
  const existing = id ? getHandout(id) : undefined;
  if (existing && getTextProperty(existing, "name") === name) return existing;
  const handout = createHandout(name, { isPublic: false });
  setProperties(handout, { notes: `<p>${notes} The data is in the GM notes.</p>` });
  return handout;
}

export function writeBackup(handout: Roll20Object, backup: Backup): void {
  setProperties(handout, { inplayerjournals: "", controlledby: "" });
  setProperties(handout, { gmnotes: encodeGmNotes(JSON.stringify(backup)) });
}

export type BackupReadFailure = "newer-version" | "damaged" | "timeout";

export async function readBackup(handout: Roll20Object): Promise<Backup | BackupReadFailure> {
  for (const data of decodeGmNotes(await readGmNotes(handout))) {
    const backup = migrateToCurrentFormat(data, "backup");
    const parsed = v.safeParse(Backup, backup);
    if (parsed.success) return parsed.output;
    if (isFromNewerVersion(backup)) return "newer-version";
  }
  return "damaged";
}

/** Also matches "Copy of HardKnocks backup" and "HardKnocks backup, before the dragon". */
export const findBackupHandouts = (): Roll20Object[] =>
  getAllHandouts().filter((handout) =>
    normalizeName(getTextProperty(handout, "name")).includes(normalizeName(AUTOMATIC_BACKUP_NAME)),
  );

/** Finds the handouts that could be renamed backups, since a backup is never visible to players. */
export const findGmOnlyHandouts = (): Roll20Object[] =>
  getAllHandouts().filter((handout) => !getTextProperty(handout, "inplayerjournals"));
