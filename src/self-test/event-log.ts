// The events that concern the hero under test, in the order in which Roll20 raised them.
import { getAttributeName } from "../roll20/characters.ts";
import type { ChatMessage, ObjectProperties, Roll20Object } from "../roll20/objects.ts";
import { isGm, SCRIPT_PLAYER_ID } from "../roll20/players.ts";
import { addEventHandler } from "../roll20/sandbox.ts";
import { readTrackerProperties, type TrackerProperties } from "../roll20/self-test.ts";
import { BAR_NUMBERS } from "../roll20/tokens.ts";
import { cloneJson } from "../util/json.ts";
import { findHpBar, type HeroReference } from "./hero/hero.ts";
import type { CombatValues, TestSheet } from "./hero/sheet.ts";

interface EventPayloads {
  /** An event of a bar that is linked to the hero's HP. */
  bar: { tokenId: string; pageId: unknown; value: unknown; prevValue: unknown };
  attribute: { event: string; name: string; valueType: string; sheet: CombatValues };
  tracker: TrackerProperties & { property: keyof TrackerProperties };
  /** A message that the GM has sent from the hero's sheet. */
  roll: { message: ChatMessage };
  /** A card from HardKnocks. Its text is not kept. */
  card: object;
}

export type EventType = keyof EventPayloads;
export type LoggedEvent<Type extends EventType = EventType> = {
  [Name in Type]: { type: Name; timeMs: number } & EventPayloads[Name];
}[Type];

/** A step can wait for hours, so only this many of its events are kept. */
const MAX_EVENT_COUNT = 500;

export class EventLog {
  events: LoggedEvent[] = [];
  lastEventTimeMs = 0;

  constructor(
    readonly hero: HeroReference,
    readonly sheet: TestSheet,
  ) {}

  add<Type extends EventType>(type: Type, payload: EventPayloads[Type]): void {
    this.lastEventTimeMs = Date.now();
    const event = { type, timeMs: this.lastEventTimeMs, ...payload } as LoggedEvent;
    this.events = [...this.events.slice(1 - MAX_EVENT_COUNT), event];
  }

  clear(): void {
    this.events = [];
  }

  filter<Type extends EventType>(type: Type): LoggedEvent<Type>[] {
    return this.events.filter((event) => event.type === type) as LoggedEvent<Type>[];
  }

  isBefore(first: LoggedEvent, second: LoggedEvent): boolean {
    return this.events.indexOf(first) < this.events.indexOf(second);
  }
}

/**
 * Reports are passed on, so this excludes all that a player sends, and the GM's conversation. The
 * 2014 sheet may identify the character only by name.
 */
function isHeroSheetMessage(message: ChatMessage, { characterId, name }: HeroReference): boolean {
  const { playerid, content, rolltemplate, type } = message;
  if (!isGm(playerid) || type === "api") return false;
  const senderId = message.characterId ?? message.rolledByCharacterId;
  const isSheetMessage = !!rolltemplate || !!message.rolls || content.includes("<rolltemplate");
  return isSheetMessage && (senderId ? senderId === characterId : content.includes(name));
}

function logMessage(log: EventLog, message: ChatMessage): void {
  if (message.playerid === SCRIPT_PLAYER_ID) {
    if (message.who === "HardKnocks" && message.type !== "api") log.add("card", {});
  } else if (isHeroSheetMessage(message, log.hero))
    log.add("roll", { message: { ...cloneJson(message), who: "GM", playerid: "GM" } });
}

function logAttribute(log: EventLog, event: string, attribute: Roll20Object): void {
  if (attribute.get("_characterid") !== log.hero.characterId) return;
  log.add("attribute", {
    event,
    name: getAttributeName(attribute),
    valueType: typeof attribute.get("current"),
    sheet: log.sheet.readCombatValues(),
  });
}

function logBar(log: EventLog, bar: number, token: Roll20Object, prev: ObjectProperties): void {
  if (token.get("represents") !== log.hero.characterId || findHpBar(token) !== bar) return;
  log.add("bar", {
    tokenId: token.id,
    pageId: token.get("_pageid"),
    value: token.get(`bar${bar}_value`),
    prevValue: prev[`bar${bar}_value`],
  });
}

/** `getLog` returns `undefined` while no test is running. */
export function bindEventLog(getLog: () => EventLog | undefined): void {
  function addLogHandler<Args extends unknown[]>(
    event: string,
    handler: (log: EventLog, ...args: Args) => void,
  ): void {
    addEventHandler(event, (...args: Args) => {
      const log = getLog();
      if (log) handler(log, ...args);
    });
  }

  addLogHandler("chat:message", logMessage);
  for (const event of ["add", "change", "destroy"])
    addLogHandler(`${event}:attribute`, (log, attribute: Roll20Object) =>
      logAttribute(log, event, attribute),
    );
  for (const bar of BAR_NUMBERS)
    addLogHandler(
      `change:graphic:bar${bar}_value`,
      (log, token: Roll20Object, prev: ObjectProperties) => logBar(log, bar, token, prev),
    );
  for (const property of ["turnorder", "initiativepage"] as const)
    addLogHandler(`change:campaign:${property}`, (log) =>
      log.add("tracker", { property, ...readTrackerProperties() }),
    );
}
