import { reportUnhandledError, sleep } from "../../../roll20/sandbox.ts";
import type { SheetOverride } from "../../../state/schema.ts";
import { reportFailedWrite } from "../../edit-queue.ts";
import {
  findRefillableResources,
  FULL_RESOURCE,
  getResourceValue,
  isResourceFull,
} from "../resources.ts";
import { readSheetStore, type SheetStore } from "../store.ts";
import type { SheetStoreWriter } from "./store-writer.ts";
import { SHEET_TIMEOUTS_MS } from "./timings.ts";

/** An override's `name` is this prefix and the id of the Resource. */
const OVERRIDE_NAME_PREFIX = "resource:";
const MAX_RETRY_COUNT = 3;

interface ResourceWrite {
  id: string;
  previousValue: string;
  value: string;
}

export const isResourceOverride = ({ name }: SheetOverride): boolean =>
  name.startsWith(OVERRIDE_NAME_PREFIX);

/** Refills Resources for a Last Stand, and reverts them. They are writable only through `store`. */
export class ResourceWriter {
  /** Resolves once the latest write can no longer become a lost update. */
  private verification = Promise.resolve();

  constructor(
    private readonly characterId: string,
    private readonly storeWriter: SheetStoreWriter,
  ) {}

  private readStore(): SheetStore {
    return readSheetStore(this.characterId) ?? {};
  }

  private writeValues(writes: ResourceWrite[]): Promise<void> {
    return this.storeWriter.writeResources(
      Object.fromEntries(writes.map(({ id, value }) => [id, value])),
    );
  }

  private async retryLostUpdates(writes: ResourceWrite[], manualAction: string): Promise<void> {
    for (let retryCount = 0; ; retryCount++) {
      await sleep(SHEET_TIMEOUTS_MS.lostUpdateWindow);
      const store = this.readStore();
      // A lost update reverts every value of one write. A user's edit changes only one.
      const isLost = writes.every(
        ({ id, previousValue }) => getResourceValue(store, id) === previousValue,
      );
      if (!isLost) return;
      if (retryCount === MAX_RETRY_COUNT) return reportFailedWrite(this.characterId, manualAction);
      await this.writeValues(writes);
    }
  }

  /** Resolves after the first attempt, so that a restart during the retries keeps the overrides. */
  private async write(writes: ResourceWrite[], manualAction: string): Promise<void> {
    if (!writes.length) return;
    await this.writeValues(writes);
    this.verification = this.retryLostUpdates(writes, manualAction).catch(reportUnhandledError);
  }

  async refill(): Promise<SheetOverride[]> {
    await this.verification;
    const writes = Object.entries(findRefillableResources(this.readStore())).map(
      ([id, previousValue]) => ({ id, previousValue, value: FULL_RESOURCE }),
    );
    await this.write(writes, "refill the resources that a long rest restores");
    return writes.map(({ id, previousValue, value }) => ({
      name: OVERRIDE_NAME_PREFIX + id,
      originalValue: previousValue,
      writtenValue: value,
    }));
  }

  /** A Resource that has been used since the refill keeps its value. */
  async revert(overrides: SheetOverride[]): Promise<void> {
    await this.verification;
    const store = this.readStore();
    const writes = overrides
      .map(({ name, originalValue }) => {
        const id = name.slice(OVERRIDE_NAME_PREFIX.length);
        return { id, previousValue: getResourceValue(store, id), value: originalValue };
      })
      .filter(
        ({ id, previousValue, value }) => isResourceFull(store, id) && previousValue !== value,
      );
    await this.write(writes, "put the resources back as they were");
  }
}
