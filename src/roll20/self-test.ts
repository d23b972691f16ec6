// The parts of Roll20's API that only the self-test calls.
import { type ObjectProperties, type Roll20Object, setProperties } from "./objects.ts";

/** The campaign properties of the turn tracker, with Roll20's own values. */
export interface TrackerProperties {
  turnorder: string;
  initiativepage: string | boolean;
}

export function readTrackerProperties(): TrackerProperties {
  const campaign = Campaign();
  return {
    turnorder: (campaign.get("turnorder") ?? "") as string,
    initiativepage: (campaign.get("initiativepage") ?? false) as string | boolean,
  };
}

export function writeTrackerProperties(values: Partial<TrackerProperties>): void {
  setProperties(Campaign(), values);
}

export function removeObject(object: Roll20Object): void {
  (object as unknown as { remove(): void }).remove();
}

export function getVersions(): Record<string, string | undefined> {
  const { sandboxVersion, nodeVersion } = Campaign();
  const hardKnocks = API_Meta.HardKnocks as { version?: string } | undefined;
  return { hardKnocks: hardKnocks?.version, selfTest: VERSION, sandboxVersion, nodeVersion };
}

/** Returns `true` only to the first installed copy of the self-test that calls it. */
export function acquireSelfTestLock(): boolean {
  const metadata = API_Meta.HardKnocksSelfTest as ObjectProperties;
  const wasLocked = metadata.isLocked;
  metadata.isLocked = true;
  return !wasLocked;
}
