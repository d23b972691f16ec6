// Each user operation has two implementations: `applyToScript` and `applyToModel`. Its
// `precondition` limits it to states for which the manual specifies the result, and `weight` is its
// relative frequency.
import { ZERO_HP_OPERATIONS } from "./at-zero.ts";
import { HIT_POINT_OPERATIONS } from "./hit-points.ts";
import { REST_OPERATIONS } from "./rests.ts";
import { TURN_OPERATIONS } from "./turns.ts";
import { UNDO_OPERATIONS } from "./undo.ts";

export const OPERATIONS = {
  ...HIT_POINT_OPERATIONS,
  ...ZERO_HP_OPERATIONS,
  ...UNDO_OPERATIONS,
  ...TURN_OPERATIONS,
  ...REST_OPERATIONS,
};
