import { getAttribute, getAttributeName, setPreferredAttribute } from "../roll20/characters.ts";
import { getTextProperty, type Roll20Object } from "../roll20/objects.ts";
import { BAR_NUMBERS, getCharacterTokens, getTokenCharacterId } from "../roll20/tokens.ts";

/**
 * A bar's link target: nothing; its own character's HP, temporary HP or other value; or an
 * attribute of another character ("foreign").
 */
export type BarLink = "none" | "hp" | "temp" | "other" | "foreign";

export interface LinkedBar {
  token: Roll20Object;
  bar: number;
}

const LINKS_BY_ATTRIBUTE_NAME: Record<string, BarLink | undefined> = { hp: "hp", hp_temp: "temp" };

const linksByTokenId = new Map<string, BarLink[]>();

export function invalidateBarLinks(tokenId: string): void {
  linksByTokenId.delete(tokenId);
}

/**
 * `barN_link` is an attribute id, `sheetattr_` plus the name of an attribute that does not exist
 * yet, or the name of a 2024 sheet item.
 */
function readBarLink(token: Roll20Object, bar: number): BarLink {
  const link = getTextProperty(token, `bar${bar}_link`);
  const characterId = getTokenCharacterId(token);
  const attribute = link ? getAttribute(link) : undefined;
  if (!attribute && (!link || !characterId || link.startsWith("-"))) return "none";
  if (attribute && attribute.get("_characterid") !== characterId) return "foreign";
  const name = attribute ? getAttributeName(attribute) : link.replace("sheetattr_", "");
  if (attribute && name === "hp") setPreferredAttribute(characterId, name, attribute);
  return LINKS_BY_ATTRIBUTE_NAME[name] ?? "other";
}

function getBarLinks(token: Roll20Object): BarLink[] {
  const links = linksByTokenId.get(token.id) ?? BAR_NUMBERS.map((bar) => readBarLink(token, bar));
  linksByTokenId.set(token.id, links);
  return links;
}

export const getBarLink = (token: Roll20Object, bar: number): BarLink =>
  getBarLinks(token)[bar - 1] ?? "none";

/** Returns the number of the first bar of `token` that has `link`, or 0 if there is none. */
export const findLinkedBar = (token: Roll20Object, link: BarLink): number =>
  getBarLinks(token).indexOf(link) + 1;

export const findLinkedBars = (characterId: string, link: BarLink): LinkedBar[] =>
  getLinkedBars(getCharacterTokens(characterId), link);

export function getLinkedBars(tokens: Roll20Object[], link: BarLink): LinkedBar[] {
  return tokens
    .map((token) => ({ token, bar: findLinkedBar(token, link) }))
    .filter(({ bar }) => bar);
}

/** The character's tokens that have no bar linked to its HP. */
export function getUnlinkedTokens(characterId: string): Roll20Object[] {
  return getCharacterTokens(characterId).filter((token) => !findLinkedBar(token, "hp"));
}
