// Reads the quirks from the text, or the HTML, of the handout "HardKnocks self-test".
import { QUIRKS, type Quirks } from "../simulator/roll20/quirks.ts";

export interface ReportedQuirks {
  quirks: Partial<Quirks>;
  /** Quirks in the report that this version of the simulator does not have. */
  unknownNames: string[];
}

/** Reverts HTML's escapes, and the quotes and line breaks that a mail program may have added. */
function normalizeReport(report: string): string {
  return report
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)))
    .replace(/&quot;|[\u201c\u201d]/g, '"')
    .replace(/\s/g, "");
}

function isValidValue(name: keyof Quirks, value: unknown): boolean {
  const [defaultValue] = QUIRKS[name];
  return typeof value === typeof defaultValue && Number(value) >= 0;
}

/** Throws if `report` has no quirks, or has a value of the wrong type. */
export function parseReportedQuirks(report: string): ReportedQuirks {
  const json = /\{"quirks":(\{[^{}]*\})\}/.exec(normalizeReport(report))?.[1];
  if (!json) throw new Error('The report has no line that starts with {"quirks":.');
  const entries = Object.entries(JSON.parse(json) as Record<string, unknown>);
  const knownEntries = entries.filter(([name]) => Object.hasOwn(QUIRKS, name));
  for (const [name, value] of knownEntries) {
    if (!isValidValue(name as keyof Quirks, value))
      throw new Error(`The quirk ${name} cannot be ${JSON.stringify(value)}.`);
  }
  return {
    quirks: Object.fromEntries(knownEntries),
    unknownNames: entries.map(([name]) => name).filter((name) => !Object.hasOwn(QUIRKS, name)),
  };
}
