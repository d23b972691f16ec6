// The Resources in `store`, such as Channel Divinity or Rage.
import { toNumber } from "../../util/number.ts";
import { toText } from "../../util/text.ts";
import type { Integrant, SheetStore } from "./store.ts";

/** The sheet's own `value` for a Resource at its maximum, which only the sheet can compute. */
export const FULL_RESOURCE = "full";

/** By integrant id, the `value` of a Resource as text: "2" or `FULL_RESOURCE`. */
export type ResourceValues = Record<string, string>;

/** What a short rest refills, a long rest refills too. */
const REST_NAMES = ["Long Rest", "Short Rest"];

const getIntegrant = ({ integrants }: SheetStore, id: string): Integrant | undefined =>
  integrants?.integrants?.[id] ?? undefined;

export const getResourceValue = (store: SheetStore, id: string): string =>
  toText(getIntegrant(store, id)?.value);

/** The sheet may replace `FULL_RESOURCE` with the number that it stands for. */
export function isResourceFull(store: SheetStore, id: string): boolean {
  const { value, maxValueFormula } = getIntegrant(store, id) ?? {};
  return value === FULL_RESOURCE || (value !== undefined && value === maxValueFormula?.flatValue);
}

function isRefilledByLongRest({ recovery, recoveryRate }: Integrant): boolean {
  return REST_NAMES.some((rest) =>
    typeof recoveryRate === "string"
      ? recovery === rest && recoveryRate === "Full"
      : recoveryRate?.[rest]?.type === "Full",
  );
}

/** Returns the Resources that a long rest restores in full, and whose `value` is a number. */
export function findRefillableResources({ integrants }: SheetStore): ResourceValues {
  const values: ResourceValues = {};
  for (const [id, integrant] of Object.entries(integrants?.integrants ?? {})) {
    if (integrant?.type !== "Resource" || integrant._enabled === false) continue;
    if (isRefilledByLongRest(integrant) && toNumber(integrant.value) !== undefined)
      values[id] = toText(integrant.value);
  }
  return values;
}

/** Returns a copy of `store` with `values`. An id that `store` lacks is skipped. */
export function withResourceValues(store: SheetStore, values: ResourceValues): SheetStore {
  const integrants = { ...store.integrants?.integrants };
  for (const [id, value] of Object.entries(values))
    if (integrants[id]) integrants[id] = { ...integrants[id], value: toNumber(value) ?? value };
  return { ...store, integrants: { ...store.integrants, integrants } };
}
