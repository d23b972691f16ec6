import { noop } from "../util/function.ts";
import type { ActionContext } from "./action-context.ts";
import { EMPTY_BOXES, hasCondition } from "./creature.ts";
import type { DeathRule } from "./death-rule.ts";
import { RuleViolationError } from "./violations.ts";

/**
 * Creates a rule with no rolls and no rule events. With `diesAtZero`, the creature dies at 0 HP.
 * Without it, the HP stays as typed.
 */
function createRuleWithoutSaves({ diesAtZero }: { diesAtZero: boolean }): DeathRule {
  const deriveCondition = ({ creature, stopsAtZero }: ActionContext): void => {
    if (diesAtZero || stopsAtZero) creature.hp = Math.max(0, creature.hp);
    if (creature.hp > 0) creature.condition = { kind: "up" };
    else if (diesAtZero && hasCondition(creature, "up"))
      creature.condition = { kind: "dead", ...EMPTY_BOXES };
  };
  return {
    markerNames: [],
    deriveCondition,
    applyDamage(context, amount) {
      const { creature } = context;
      if (amount > 0 && hasCondition(creature, "stable")) creature.condition = { kind: "up" };
      creature.hp -= amount;
      deriveCondition(context);
    },
    applyHealing(context, amount) {
      context.creature.hp += amount;
      deriveCondition(context);
    },
    applyRecoveryCost: noop,
    stableHoursDieSides: 4,
    getCounts: () => ({}),
    setCount(_, countName) {
      throw new RuleViolationError({ reason: "count-needs-death-rule", countName });
    },
    forecastKnockDown: noop,
    saves: null,
  };
}

export const monsterDeathRule = createRuleWithoutSaves({ diesAtZero: true });
export const noDeathRule = createRuleWithoutSaves({ diesAtZero: false });
