import type { Roll20 } from "./roll20.ts";

export const BARS = [1, 2, 3, 4] as const;
export type BarNumber = (typeof BARS)[number];

/** The value of a bar or of a sheet's field. */
export type PropertyValue = string | number;

type BarProps = Record<`bar${BarNumber}_${"value" | "max"}`, PropertyValue> &
  Record<`bar${BarNumber}_link`, string>;

const BLANK_BARS = Object.fromEntries(
  BARS.flatMap((bar) => ["value", "max", "link"].map((part) => [`bar${bar}_${part}`, ""])),
) as BarProps;

const DEFAULT_PROPS = {
  graphic: {
    _subtype: "token",
    _pageid: "",
    name: "",
    imgsrc: "",
    layer: "objects",
    represents: "",
    controlledby: "",
    statusmarkers: "",
    left: 0,
    top: 0,
    ...BLANK_BARS,
  },
  character: {
    name: "",
    controlledby: "",
    inplayerjournals: "",
    archived: false,
    /** The Party Member box. */
    inParty: false,
    charactersheetname: "ogl5e",
  },
  // The 2024 sheet stores an object in one attribute.
  attribute: {
    _characterid: "",
    name: "",
    current: "" as PropertyValue | object,
    max: "" as PropertyValue,
  },
  page: { name: "" },
  player: { _displayname: "", _online: true },
  handout: {
    name: "",
    notes: "",
    gmnotes: "",
    inplayerjournals: "",
    controlledby: "",
    archived: false,
  },
  macro: { _playerid: "", name: "", action: "", visibleto: "", istokenaction: false },
  campaign: {
    turnorder: "",
    initiativepage: false as boolean | string,
    playerpageid: "",
    /** Page id by player id, for the players who are not on `playerpageid`. */
    playerspecificpages: false as false | Record<string, string>,
    _token_markers: "[]",
  },
};

export type ObjectType = keyof typeof DEFAULT_PROPS;
/** Arbitrary properties, as a script may write them. */
export type PropertyValues = Record<string, unknown>;
export type Props<Type extends ObjectType> = (typeof DEFAULT_PROPS)[Type] & {
  _id: string;
  _type: Type;
} & PropertyValues;

export type Token = GameObject<"graphic">;
export type Character = GameObject<"character">;
export type Attribute = GameObject<"attribute">;
export type Player = GameObject<"player">;
export type TokenProps = Partial<Props<"graphic">>;

const CALLBACK_PROPERTIES = ["notes", "gmnotes", "bio"];
const READ_ONLY_PROPERTIES = [
  "id",
  "type",
  "subtype",
  "pageid",
  "characterid",
  "playerid",
  "displayname",
  "token_markers",
];

/** A read-only property can be named with or without its leading underscore. */
export const normalizePropertyName = (name: string): string =>
  READ_ONLY_PROPERTIES.includes(name) ? `_${name}` : name;

export const clone = <Data>(data: Data): Data =>
  data === undefined || typeof data === "string" ? data : JSON.parse(JSON.stringify(data));

/** A Roll20 object. Scripts use its methods; the simulator and tests use `props`. */
export class GameObject<Type extends ObjectType = ObjectType> {
  readonly id: string;
  readonly props: Props<Type>;
  readonly #game: Roll20;

  constructor(game: Roll20, type: Type, id: string, props: PropertyValues) {
    this.#game = game;
    this.id = id;
    const entries = Object.entries(props).map(([name, value]) => [
      normalizePropertyName(name),
      value,
    ]);
    this.props = { ...DEFAULT_PROPS[type], ...Object.fromEntries(entries), _id: id, _type: type };
  }

  get(name: string, callback?: (text: unknown) => void): unknown {
    this.#game.cost.calls++;
    if (name.startsWith("status_")) {
      const marker = this.markers.find((tag) => tag.split("@")[0] === name.slice("status_".length));
      return marker === undefined ? false : (marker.split("@")[1] ?? true);
    }
    if (this.props._type !== "graphic" && CALLBACK_PROPERTIES.includes(name)) {
      if (!callback) throw new Error(`You must pass a callback function to get ${name}.`);
      this.#game.scheduleScriptTimer(
        () => callback(this.props[name] ?? ""),
        this.#game.quirks.notesDelay,
      );
      return undefined;
    }
    return clone(this.props[normalizePropertyName(name)]);
  }

  set(name: string | PropertyValues, value?: unknown): void {
    this.#game.applyScriptWrite(this, typeof name === "string" ? { [name]: value } : name);
  }

  setWithWorker(name: string | PropertyValues, value?: unknown): void {
    this.#game.applyScriptWrite(this, typeof name === "string" ? { [name]: value } : name, {
      withWorker: true,
    });
  }

  remove(): void {
    this.#game.destroy(this, { raisesEvent: this.#game.quirks.removeRaisesDestroy });
  }

  toJSON(): Props<Type> {
    return this.props;
  }

  is<Expected extends ObjectType>(type: Expected): this is GameObject<Expected> {
    return (this.props._type as ObjectType) === type;
  }

  get markers(): string[] {
    return String(this.props.statusmarkers).split(",").filter(Boolean);
  }
}
