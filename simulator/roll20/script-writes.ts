import { createBarUpdater, findLinkedAttribute, isHpLink } from "./bars.ts";
import {
  type BarNumber,
  BARS,
  clone,
  type GameObject,
  type PropertyValues,
  type Token,
} from "./objects.ts";
import type { Roll20 } from "./roll20.ts";
import { runSheetWorkers } from "./sheet-2014.ts";

export interface ScriptWriteOptions {
  /** Whether the write triggers the sheet's workers, as `setWithWorker` does. */
  withWorker?: boolean;
}

export function crashOnUnsaveableValue(game: Roll20, values: PropertyValues): void {
  const invalidEntry = Object.entries(values).find(
    ([, value]) => value === undefined || Number.isNaN(value),
  );
  if (!invalidEntry) return;
  // Roll20 throws from its save timer, outside any `try` block of the script.
  game.clock.schedule(1, () =>
    game.crash(new Error(`Firebase.update failed: ${invalidEntry.join(" is ")}`)),
  );
}

function setMarker(object: GameObject, tag: string, value: unknown): void {
  const otherMarkers = object.markers.filter((marker) => marker.split("@")[0] !== tag);
  const marker = value === true ? tag : `${tag}@${value}`;
  object.props.statusmarkers = (value === false ? otherMarkers : [...otherMarkers, marker]).join();
}

function propagateBarToSheet(
  game: Roll20,
  token: Token,
  bar: BarNumber,
  values: PropertyValues,
): void {
  const { props } = token;
  const link = props[`bar${bar}_link`];
  const barValues = { current: values[`bar${bar}_value`], max: values[`bar${bar}_max`] };
  const writtenEntries = Object.entries(barValues).filter(([, value]) => value !== undefined);
  if (!writtenEntries.length) return;
  const attribute = findLinkedAttribute(game, token, bar);
  if (attribute) {
    Object.assign(attribute.props, Object.fromEntries(writtenEntries));
    game.runAfter(game.quirks.barFollowDelay, () =>
      createBarUpdater(game, attribute, { raisesEvent: false })(),
    );
  } else if (
    isHpLink(link) &&
    barValues.current !== undefined &&
    game.quirks.scriptBarReachesSheet
  ) {
    game.sheets2024.get(props.represents)?.write(link, barValues.current);
  }
}

/** Applies a script's write. It raises no event, unless a quirk enables one. */
export function performScriptWrite(
  game: Roll20,
  object: GameObject,
  requestedValues: PropertyValues,
  { withWorker }: ScriptWriteOptions = {},
): void {
  game.cost.calls++;
  crashOnUnsaveableValue(game, requestedValues);
  const prev = clone(object.props);
  const values = { ...requestedValues };
  if ("turnorder" in values) game.cost.trackerWrites++;
  if ("notes" in values && "gmnotes" in values) delete values.gmnotes;
  for (const name of Object.keys(requestedValues).filter((key) => key.startsWith("status_"))) {
    setMarker(object, name.slice("status_".length), requestedValues[name]);
    delete values[name];
  }
  Object.assign(object.props, values);
  game.objects.indexLinkedToken(object);

  const sheet = game.sheets2024.get(String(object.props._characterid));
  if (sheet?.attribute.id === object.id) sheet.handleStoreWrite();
  else if (object.is("attribute")) {
    const raisesEvent = game.quirks.echoesScriptWrites && prev.current !== object.props.current;
    if (raisesEvent) game.fireChange(object, prev, ["current"]);
    // The bars receive the value that the attribute has after the delay.
    const options = { raisesEvent, prevHasNewValues: true };
    game.runAfter(game.quirks.barFollowDelay, () => createBarUpdater(game, object, options)());
    if (withWorker) runSheetWorkers(game, object, prev.current);
  }
  if (object.is("graphic")) for (const bar of BARS) propagateBarToSheet(game, object, bar, values);
}
