// The guided step in the token's bar.
import { toNumber } from "../../util/number.ts";
import { getDyingState, verifyState } from "../assertions.ts";
import type { LoggedEvent } from "../event-log.ts";
import type { Session } from "../session.ts";
import type { Step } from "./step.ts";

const EXCESS_DAMAGE = 2;

const getTestBarEvents = ({ log, hero }: Session): LoggedEvent<"bar">[] =>
  log.filter("bar").filter(({ tokenId }) => tokenId === hero.tokenId);

const hasTypedValue = ({ value }: LoggedEvent<"bar">): boolean =>
  toNumber(value) === -EXCESS_DAMAGE;

/** The attribute `hp` raises its event first, and then each linked bar does. */
function recordQuirks2014(session: Session): void {
  const { log, findings } = session;
  const hpEvent = log.filter("attribute").find(({ sheet }) => sheet.hp === -EXCESS_DAMAGE);
  if (hpEvent?.name !== "hp") return;
  session.recordQuirk("typedAsNumber", hpEvent.valueType === "number");
  const [barEvent] = getTestBarEvents(session);
  if (!barEvent) return;
  // HardKnocks resets a late bar to 0 before the event arrives here, which looks like an echo.
  if (hasTypedValue(barEvent) || findings.quirks.echoesScriptWrites === false)
    session.recordQuirk("barEventDelay", Math.max(0, barEvent.timeMs - hpEvent.timeMs));
  // HardKnocks may write a bar first, which then has no change to report. So no event is no proof.
  if (log.filter("bar").some(({ pageId }) => pageId !== barEvent.pageId))
    session.recordQuirk("eventsOnEveryPage", true);
}

function recordQuirks2024(session: Session): void {
  const { log } = session;
  const barEvents = getTestBarEvents(session);
  const typedEvent = barEvents.find(hasTypedValue);
  if (!typedEvent) return;
  session.recordQuirk("typedAsNumber", typeof typedEvent.value === "number");
  const storeEvent = log.filter("attribute").find(({ sheet }) => sheet.hp === 0);
  if (storeEvent) session.recordQuirk("sheetBeforeBar", log.isBefore(storeEvent, typedEvent));
  // HardKnocks writes 0 to the bar too, with no event. So no event is no proof.
  if (barEvents.some((event) => toNumber(event.value) === 0 && log.isBefore(typedEvent, event)))
    session.recordQuirk("negativeBarJumpsBack", true);
}

export const BAR_STEP: Step = {
  id: "bar",
  title: "Type in the bar",
  async run(session) {
    const { hero, log, maxHp } = session;
    const entry = `-${maxHp + EXCESS_DAMAGE}`;
    await session.promptGm(
      {
        instruction: `Type ${entry} into bar ${hero.bar} of ${hero.name}'s token, and press Enter.`,
      },
      () => log.filter("bar").length > 0 || session.sheet.readCombatValues().hp !== maxHp,
    );
    const mismatches = await verifyState(session, getDyingState(session));
    if (session.sheet.year === 2014) recordQuirks2014(session);
    else recordQuirks2024(session);
    return mismatches;
  },
};
