import { findAttribute, readAttribute, writeAttribute } from "../../roll20/characters.ts";
import type { Roll20Object } from "../../roll20/objects.ts";
import { scheduleTimeout } from "../../roll20/sandbox.ts";
import { getCharacterTokens, readBar, snapshotToken, writeToken } from "../../roll20/tokens.ts";
import { toFieldHp } from "../../util/number.ts";
import { toText } from "../../util/text.ts";
import type { HpField } from "../direct-hit-points.ts";
import { findLinkedBar, findLinkedBars } from "../links.ts";

/**
 * Roll20 may copy a typed value to bars on other pages late, and without an event. It does so
 * within this time.
 */
const BAR_SYNC_DELAY_MS = 500;

/** Creates the field for the attributes `hp` and `hp_temp`, and the bars linked to `hp`. */
export function createHpAttributeField(characterId: string): HpField {
  // A bar can be linked to an attribute that does not exist yet.
  const readLinkedBar = (property: string): unknown => {
    const [linkedBar] = findLinkedBars(characterId, "hp");
    return linkedBar && readBar(linkedBar.token, linkedBar.bar, property);
  };
  const syncBar = (token: Roll20Object, hp: number): void => {
    const bar = findLinkedBar(token, "hp");
    if (bar && readBar(token, bar) !== hp) writeToken(token, { [`bar${bar}_value`]: hp });
  };
  const copyHpToBars = (): void => {
    const hp = toFieldHp(findAttribute(characterId, "hp")?.get("current"));
    if (hp !== undefined) for (const token of getCharacterTokens(characterId)) syncBar(token, hp);
  };
  return {
    resolve(changedAttribute) {
      const attribute = findAttribute(characterId, "hp", changedAttribute);
      return {
        getHp: () => attribute?.get("current") ?? readLinkedBar("value"),
        getMaxHp: () => toText(attribute?.get("max")).trim() || readLinkedBar("max"),
      };
    },
    getTempHp: () => readAttribute(characterId, "hp_temp"),

    setHp(hp) {
      // Token observers receive each token's `prev`. Snapshot it first, because the attribute write
      // may update the bars.
      const staleBars = findLinkedBars(characterId, "hp").filter(
        ({ token, bar }) => readBar(token, bar) !== hp,
      );
      const snapshots = staleBars.map(({ token }) => snapshotToken(token));
      writeAttribute(characterId, "hp", { current: hp });
      staleBars.forEach(({ token, bar }, index) =>
        writeToken(token, { [`bar${bar}_value`]: hp }, snapshots[index]),
      );
      scheduleTimeout(BAR_SYNC_DELAY_MS, copyHpToBars);
    },

    setTempHp: (tempHp) => writeAttribute(characterId, "hp_temp", { current: tempHp }),
    syncBar,
  };
}
