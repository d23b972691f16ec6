import {
  type GameObject,
  normalizePropertyName,
  type ObjectType,
  type PropertyValue,
  type PropertyValues,
} from "./objects.ts";
import type { Roll20 } from "./roll20.ts";
import type { EventHandler } from "./sandbox.ts";
import { crashOnUnsaveableValue } from "./script-writes.ts";
import { FIELD_DEFAULTS_2014 } from "./sheet-2014.ts";

type ValueType = "current" | "max";

interface ComputedRequest {
  characterId: string;
  property: string;
  args?: unknown[];
}

/** As in Roll20, `query` is indexed by type and character id, and other criteria are a scan. */
function findObjs(
  game: Roll20,
  query: PropertyValues,
  { caseInsensitive = false } = {},
): GameObject[] {
  const criteria = Object.entries(query).map(
    ([name, value]) => [normalizePropertyName(name), value] as const,
  );
  const { _type: type, _characterid: characterId } = Object.fromEntries(criteria);
  const candidates: GameObject[] =
    type === "attribute" && characterId
      ? game.getAttributes(characterId as string)
      : game.getAll(type as ObjectType | undefined);
  game.cost.scanned += candidates.length;
  const normalize = (value: unknown) =>
    caseInsensitive && typeof value === "string" ? value.toLowerCase() : value;
  return candidates.filter(({ props }) =>
    criteria.every(([name, value]) => normalize(props[name]) === normalize(value)),
  );
}

function getAttrByName(
  game: Roll20,
  id: string,
  name: string,
  valueType: ValueType = "current",
): unknown {
  const attribute = game.findAttribute(id, name);
  if (attribute) return attribute.props[valueType];
  if (game.sheets2024.has(id) || !(name in FIELD_DEFAULTS_2014)) {
    game.errors.push(`No attribute or sheet field found for character_id ${id} named ${name}`);
    return undefined;
  }
  return valueType === "max" ? "" : FIELD_DEFAULTS_2014[name];
}

function createObj(game: Roll20, type: ObjectType, props: PropertyValues): GameObject {
  crashOnUnsaveableValue(game, props);
  const { notes, gmnotes, ...otherProps } = props;
  if (notes || gmnotes) game.errors.push("Notes given to createObj are lost.");
  // A character that a script creates has no sheet.
  const defaults = type === "character" && { charactersheetname: "" };
  const object = game.create(type, { ...defaults, ...otherProps });
  if (game.quirks.createRaisesAdd) game.fire(`add:${type}`, object);
  return object;
}

const toBeaconName = (name: string, valueType?: ValueType) =>
  valueType === "max" ? `${name}_max` : name;

/**
 * Unlike in Roll20, a stopped script's promise callbacks still run in the simulator. These
 * functions ignore calls from them.
 */
const SIDE_EFFECT_FUNCTIONS = ["on", "log", "sendChat", "setSheetItem", "setComputed"];

/** Returns a `Date` class that reads the game's virtual clock. */
function createDateClass(game: Roll20) {
  const getNow = () => game.startTimeMs + game.clock.now;
  return class extends Date {
    static override now = getNow;

    constructor(...args: unknown[]) {
      super(...((args.length ? args : [getNow()]) as [number]));
    }
  };
}

/** Returns a script's globals. There is no `console`, `require` or `structuredClone`. */
export function createSandboxGlobals(game: Roll20, isAlive: () => boolean): PropertyValues {
  const findSheet = (id: string) => game.sheets2024.get(id);
  const api: Record<string, (...args: never[]) => unknown> = {
    on: (event: string, handler: EventHandler) => game.bind(event, handler),
    log: (line: unknown) =>
      game.console.push(typeof line === "string" ? line : JSON.stringify(line)),
    randomInteger: (sides: number) => game.dice.roll(sides),
    playerIsGM: (id: string) => game.gmIds.has(id),
    sendChat: (speaker: string, text: string, callback?: EventHandler) =>
      game.chat.sendFromScript(speaker, text, callback),
    Campaign: () => game.campaign,
    getObj: (type: ObjectType, id: string) => game.find(type, id),
    findObjs: (query: PropertyValues, options?: { caseInsensitive?: boolean }) =>
      findObjs(game, query, options),
    filterObjs: (predicate: (object: GameObject) => boolean) =>
      findObjs(game, {}).filter(predicate),
    createObj: (type: ObjectType, props: PropertyValues) => createObj(game, type, props),
    getAttrByName: (id: string, name: string, valueType?: ValueType) =>
      getAttrByName(game, id, name, valueType),
    getSheetItem: async (id: string, name: string, valueType?: ValueType) =>
      findSheet(id)?.read(toBeaconName(name, valueType)) ??
      getAttrByName(game, id, name, valueType),
    setSheetItem(
      id: string,
      name: string,
      value: PropertyValue,
      valueType: ValueType = "current",
      { allowThrow }: { allowThrow?: boolean } = {},
    ) {
      crashOnUnsaveableValue(game, { value });
      if (findSheet(id))
        return findSheet(id)?.setSheetItem(toBeaconName(name, valueType), value, { allowThrow });
      return Promise.resolve(
        game.editAttribute(id, name, { [valueType]: value }, { raisesEvent: false }),
      );
    },
  };
  if (game.sandboxVersion !== "1.0") {
    api.getComputed = ({ characterId, property }: ComputedRequest) =>
      Promise.resolve(findSheet(characterId)?.read(property));
    api.setComputed = ({ characterId, property, args }: ComputedRequest) => {
      crashOnUnsaveableValue(game, { value: args?.[0] });
      return findSheet(characterId)?.write(property, args?.[0]);
    };
  }
  const instrumentedApi = Object.entries(api).map(([name, implementation]) => [
    name,
    (...args: never[]) => {
      if (!isAlive() && SIDE_EFFECT_FUNCTIONS.includes(name)) return new Promise(() => {});
      game.cost.calls++;
      return implementation(...args);
    },
  ]);
  return {
    ...Object.fromEntries(instrumentedApi),
    ...(game.globalconfig && { globalconfig: game.globalconfig }),
    Date: createDateClass(game),
    setTimeout: (callback: EventHandler, delayMs?: number, ...args: unknown[]) =>
      isAlive() && game.scheduleScriptTimer(() => callback(...args), delayMs),
    clearTimeout: (id: number) => game.clock.cancel((timer) => timer.id === id),
  };
}
