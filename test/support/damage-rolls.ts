// Damage rolls with several types, in the formats of each sheet and of Beyond20.
import { rollExpression } from "../../simulator/roll20/dice.ts";
import { formatTemplateFields } from "../../simulator/roll20/rolls-2014.ts";

export const sendTemplate = ({ driver, player, character }, template, fields) =>
  driver.runAndSettle(() =>
    driver.game.chat.sendFromPlayer(
      player,
      `&{template:${template}} ${formatTemplateFields(fields)}`,
      {
        as: character.props.name,
      },
    ),
  );

/** `parts` are `[formula, type]`. The keys of `rolls` are sorted, unlike the card's breakdown. */
export function sendDamageCard2024(
  { driver, player, character },
  name,
  parts,
  { button = "dmg", category = "Damage", subtitle = "" } = {},
) {
  const { game } = driver;
  const rolls = parts.map(([formula, type], index) => ({
    id: index ? `effect-${index}` : "weapon",
    type,
    results: rollExpression(formula, game.dice.roll),
  }));
  const breakdown = rolls.map(
    ({ type, results }) =>
      `<div class="header__damage-breakdown"><div class="damage-breakdown__icon"></div> ${type} <div class="damage-breakdown__total">${results.total}</div></div>`,
  );
  const formulas = rolls.map(
    ({ id, results }) =>
      `<span class="rt-formula__evaluated-string" data-rollname="${id}">${results.total}</span>`,
  );
  const card = {
    content: `<rolltemplate class="dnd-2024 dnd-2024--roll"><div class="header__title header__title--damage">${name} ${category}</div><div class="header__subtitle">${subtitle}</div>${breakdown.join("")}<span data-rollSubcategory="${category}"></span>${formulas.join("")}</rolltemplate>`,
    rolls: Object.fromEntries(rolls.map(({ id, results }) => [id, { results }]).sort()),
    action: { action: "repeating_attack", args: [`row-${name}`, "attack", button] },
    characterId: character.id,
    secrecy: "public",
  };
  return driver.runAndSettle(() =>
    game.chat.sendSheetCard(player, card, { summary: name, isPrivate: false }),
  );
}

/** Rolls one or two `[formula, type]` pairs as the damage button of the hero's sheet does. */
export function rollTypedDamage(hero, name, parts, { dc = undefined } = {}) {
  if (hero.sheet2024)
    return sendDamageCard2024(hero, name, parts, { subtitle: dc ? `DC ${dc}` : "" });
  const [[firstFormula, dmg1type], [secondFormula, dmg2type] = [0, ""]] = parts;
  return sendTemplate(hero, "dmg", {
    rname: name,
    ...{ damage: 1, dmg1flag: 1, dmg1: `[[${firstFormula}]]`, dmg1type },
    ...(parts.length > 1 && { dmg2flag: 1 }),
    ...{ dmg2: `[[${secondFormula}]]`, dmg2type },
    ...(dc && { save: 1, savedc: dc }),
    ...{ globaldamage: "[[0]]", globaldamagetype: "", charname: hero.character.props.name },
  });
}

/** Formats one of Beyond20's digital rolls, such as "[[ 5 [1d8 + 3] = (2) + 3]]". */
export function formatDigitalRoll(dice, face, bonus = 0) {
  const suffix = bonus ? ` + ${bonus}` : "";
  return `[[ ${face + bonus} [${dice}${suffix}] = (${face})${suffix}]]`;
}
