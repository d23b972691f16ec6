import {
  type Attribute,
  type BarNumber,
  BARS,
  type PropertyValue,
  type PropertyValues,
  type Token,
} from "./objects.ts";
import type { Roll20 } from "./roll20.ts";

/** Prefix of a bar's link to a 2014 field that had no attribute when the link was made. */
export const NAME_LINK_PREFIX = "sheetattr_";

/** Whether `link` is one of the names by which a bar links to the 2024 sheet. */
export const isHpLink = (link: string): boolean => link === "hp" || link === "hp_temp";

/** The linked attribute may belong to a character other than the one the token represents. */
export function findLinkedAttribute(
  game: Roll20,
  { props }: Token,
  bar: BarNumber,
): Attribute | undefined {
  const link = props[`bar${bar}_link`];
  if (!link.startsWith(NAME_LINK_PREFIX)) return game.find("attribute", link);
  return game.findAttribute(props.represents, link.slice(NAME_LINK_PREFIX.length));
}

/** Returns the bars of `characterId` linked by `name`, and any bar linked by `attributeId`. */
export function findLinkedBars(
  game: Roll20,
  characterId: string,
  name: string,
  attributeId?: string,
): [Token, BarNumber][] {
  const bars: [Token, BarNumber][] = [];
  for (const token of game.objects.linkedTokens) {
    for (const bar of BARS) {
      const link = token.props[`bar${bar}_link`];
      if (link === attributeId || (link === name && token.props.represents === characterId))
        bars.push([token, bar]);
    }
  }
  return game.quirks.linkedInReverse ? bars.reverse() : bars;
}

interface BarUpdateOptions {
  raisesEvent: boolean;
  /** Whether the event's `prev` already holds the new values. */
  prevHasNewValues?: boolean;
}

/** Propagates `values` from a sheet to a linked bar of `token`. */
export function updateBar(
  game: Roll20,
  token: Token,
  values: PropertyValues,
  { raisesEvent, prevHasNewValues }: BarUpdateOptions,
): void {
  const isEventDelivered =
    raisesEvent && (game.quirks.eventsOnEveryPage || token.props._pageid === game.openPageId);
  if (!prevHasNewValues) return game.edit(token, values, { raisesEvent: isEventDelivered });
  const changedNames = Object.keys(values).filter((name) => values[name] !== token.props[name]);
  Object.assign(token.props, values);
  if (isEventDelivered && changedNames.length) game.fireChange(token, token.props, changedNames);
}

/** Captures `attribute`'s values, and returns a function that writes them to its linked bars. */
export function createBarUpdater(
  game: Roll20,
  attribute: Attribute,
  options: BarUpdateOptions,
): () => void {
  const { _characterid: characterId, name, current, max } = attribute.props;
  return () => {
    const bars = findLinkedBars(game, characterId, NAME_LINK_PREFIX + name, attribute.id);
    for (const [token, bar] of bars) {
      const values = { [`bar${bar}_value`]: current, [`bar${bar}_max`]: max };
      updateBar(game, token, values, options);
    }
  };
}

/** Simulates typing `input` into a bar. A signed `input` is relative to the current value. */
export function typeInBar(game: Roll20, token: Token, input: PropertyValue, bar: BarNumber): void {
  const { props } = token;
  const text = String(input);
  const isNumber = /^[=+-]*\d+$/.test(text);
  const previousValue = Number(props[`bar${bar}_value`]) || 0;
  const numericValue = /^[+-]/.test(text)
    ? previousValue + Number(text)
    : Number(text.replace("=", ""));
  const value = isNumber ? game.toInputValue(numericValue) : text;
  const link = props[`bar${bar}_link`];
  const attribute = findLinkedAttribute(game, token, bar)?.props;
  const sheet = isHpLink(link) && game.sheets2024.get(props.represents);
  if (sheet) sheet.typeInBar(token, bar, value);
  else if (attribute)
    game.editAttribute(attribute._characterid, attribute.name, { current: value });
  else if (link.startsWith(NAME_LINK_PREFIX))
    game.editAttribute(props.represents, link.slice(NAME_LINK_PREFIX.length), { current: value });
  else game.edit(token, { [`bar${bar}_value`]: value });
}
