// The GM-only handout. scripts/self-test-report.ts parses its line of quirks.
import { type Html, html, joinHtml } from "../../cards/html.ts";
import { createHandout, findHandoutsByName, readGmNotes } from "../../roll20/journal.ts";
import { type Roll20Object, setProperties } from "../../roll20/objects.ts";
import { withTimeout } from "../../roll20/sandbox.ts";
import { getVersions } from "../../roll20/self-test.ts";
import type { LoggedEvent } from "../event-log.ts";
import { createTestSheet, getSheetName, type HeroReference } from "../hero/hero.ts";
import { TIMEOUT_MS } from "../polling.ts";
import type { Findings } from "../record.ts";
import type { StepResult } from "../results.ts";
import { formatOutcomeCounts, formatResultDetails, HANDOUT_NAME } from "./cards.ts";

// Raw events are kept in `state` until the run ends, so each step's are limited.
const MAX_EVENT_COUNT = 12;
const MAX_ROLL_COUNT = 2;
const MAX_EVENT_LENGTH = 16_000;

/** Returns the first of `events` as JSON, with `timeMs` relative to the first. */
export function serializeEvents(events: LoggedEvent[]): string[] {
  const rolls = events.filter(({ type }) => type === "roll").slice(0, MAX_ROLL_COUNT);
  const changes = events
    .filter(({ type }) => type !== "roll" && type !== "card")
    .slice(0, MAX_EVENT_COUNT);
  const keptEvents = events.filter((event) => rolls.includes(event) || changes.includes(event));
  return keptEvents.map((event) => {
    const timeMs = event.timeMs - keptEvents[0]!.timeMs;
    return JSON.stringify({ ...event, timeMs }).slice(0, MAX_EVENT_LENGTH);
  });
}

/** Returns the quirks that need no step, and so are observed even if none has run. */
async function observeSandboxQuirks(
  { characterId }: HeroReference,
  handout: Roll20Object,
): Promise<Findings["quirks"]> {
  const { sandboxVersion } = getVersions();
  const startTimeMs = Date.now();
  const hasNotes = (await withTimeout(TIMEOUT_MS, readGmNotes(handout))) !== undefined;
  return {
    ...(hasNotes && { notesDelay: Date.now() - startTimeMs }),
    ...(sandboxVersion && { sandboxHasOldLabel: /^(default|experimental)$/i.test(sandboxVersion) }),
    ...(createTestSheet(characterId).year === 2024 && {
      sheetNameIsBlank: !getSheetName(characterId),
    }),
  };
}

const renderJson = (json: string): Html =>
  html`<pre style="white-space:pre-wrap;word-break:break-all">${json}</pre>`;

function renderResultRow(result: StepResult): Html {
  const outcome = result.outcome === "FAIL" ? html`<b>FAIL</b>` : result.outcome;
  const details = joinHtml(formatResultDetails(result), html`<br>`);
  return html`<tr><td>${outcome}</td><td>${result.title}</td><td>${details}</td></tr>`;
}

function renderReport({ characterId }: HeroReference, findings: Findings): Html {
  const { results, quirks, measurements, rawEvents } = findings;
  const environment = {
    date: new Date().toISOString(),
    ...getVersions(),
    sheet: createTestSheet(characterId).year,
    sheetName: getSheetName(characterId),
  };
  const eventSections = Object.entries(rawEvents).map(
    ([title, lines]) => html`<h4>${title}</h4>${lines.map(renderJson)}`,
  );
  return html`${[
    html`<h2>${formatOutcomeCounts(results)}</h2>`,
    html`<p>Copy all of this text, and send it to whoever gave you HardKnocks. It holds heroes' names and the rolls that you made for the test, and no other chat.</p>`,
    html`<table><tbody>${results.map(renderResultRow)}</tbody></table>`,
    html`<h3>Game</h3>${renderJson(JSON.stringify(environment))}`,
    html`<h3>Measurements</h3>${renderJson(JSON.stringify(measurements))}`,
    html`<h3>Quirks</h3>${renderJson(JSON.stringify({ quirks }))}`,
    eventSections.length > 0 && html`<h3>Raw events and messages</h3>${eventSections}`,
  ]}`;
}

/** Replaces the report of an earlier run, and takes that handout back from any player. */
export async function writeReport(hero: HeroReference, findings: Findings): Promise<void> {
  const handout =
    findHandoutsByName(HANDOUT_NAME)[0] ?? createHandout(HANDOUT_NAME, { isPublic: false });
  setProperties(handout, { inplayerjournals: "", controlledby: "", archived: false });
  const quirks = { ...findings.quirks, ...(await observeSandboxQuirks(hero, handout)) };
  setProperties(handout, { notes: renderReport(hero, { ...findings, quirks }).markup });
}
