// Finds the dice that a d20 roll adds to its d20, such as the 1d8 of Gift of Alacrity.
import { sum, toHp } from "../../util/number.ts";
import { evaluateDiceExpression } from "./arithmetic.ts";
import type { RollBonus, RollModifier } from "./dice.ts";
import { getMaximizedDiceSum, type Roll20RollResult, type RollTerm } from "./roll-results.ts";

/** Replaces the value of one dice term. */
interface Substitution {
  term: RollTerm;
  value: number;
}

const getKeptMembers = ({ rolls = [], results = [] }: RollTerm): RollTerm[][] =>
  rolls.filter((_, index) => rolls.length === 1 || !results[index]?.d);

function findExtraDiceTerms(terms: RollTerm[]): RollTerm[] {
  return terms.flatMap((term) => {
    if (term.type === "G") return getKeptMembers(term).flatMap(findExtraDiceTerms);
    return term.type === "R" && term.dice && term.sides && term.sides !== 20 ? term : [];
  });
}

function evaluateTerms(terms: RollTerm[], substitution?: Substitution): number {
  const formatTerm = (term: RollTerm): string => {
    if (term === substitution?.term) return `(${substitution.value})`;
    if (term.type === "M") return String(term.expr);
    if (term.type === "G")
      return `(${sum(getKeptMembers(term).map((member) => evaluateTerms(member, substitution)))})`;
    const keptFaces = (term.results ?? []).filter(({ d }) => !d).map(({ v }) => v);
    return term.type === "R" ? `(${sum(keptFaces)})` : "";
  };
  return evaluateDiceExpression(terms.map(formatTerm).join(" "));
}

/**
 * Returns what each dice term other than a d20 adds to the total, labelled as "1d8". A term that
 * can add only a fraction is a tiebreaker, and is omitted.
 */
export function getExtraDice({ rolls = [] }: Roll20RollResult): RollBonus[] {
  return findExtraDiceTerms(rolls).flatMap((term) => {
    const totalWithoutTerm = evaluateTerms(rolls, { term, value: 0 });
    const getContribution = (substitution?: Substitution): number =>
      toHp(
        Math.trunc(Number((evaluateTerms(rolls, substitution) - totalWithoutTerm).toFixed(6))),
      ) ?? 0;
    const flat = getContribution();
    const maximizedTotal = getContribution({ term, value: getMaximizedDiceSum({ rolls: [term] }) });
    return maximizedTotal ? { label: `${term.dice}d${term.sides}`, flat, maximizedTotal } : [];
  });
}

/** Adds `extraDice` to `modifier`. Each replaces one bonus with the same dice, such as Guidance. */
export function withExtraDice(modifier: RollModifier, extraDice: RollBonus[]): RollModifier {
  const bonuses = [...(modifier.bonuses ?? [])];
  for (const { label, flat } of extraDice) {
    const index = bonuses.findIndex(({ dice }) => dice === (flat < 0 ? `-${label}` : label));
    if (index >= 0) bonuses.splice(index, 1);
  }
  return { ...modifier, bonuses: [...bonuses, ...extraDice] };
}
