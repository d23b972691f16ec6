import { scheduleTimeout } from "../roll20/sandbox.ts";
import type { ExternalEdit } from "./sheet.ts";

interface SheetListener {
  /**
   * `id` identifies a character or an unlinked token. `isQueued` returns `false` once the edit has
   * left the queue.
   */
  handleEdit(id: string, isQueued: () => boolean): void;
  /** A write to the sheet failed. `manualAction` describes what the GM must do instead. */
  handleWriteFailure(characterId: string, manualAction: string): void;
}

let listener: SheetListener | undefined;

export function setSheetListener(newListener: SheetListener): void {
  listener = newListener;
}

export const reportFailedWrite = (characterId: string, manualAction: string): void =>
  listener?.handleWriteFailure(characterId, manualAction);

/** One user action can reach the script as two events, at most this far apart. */
export const PAIRED_CHANGE_WINDOW_MS = 300;

/** A tool such as Beyond20 makes all the writes of one hit or rest within this time. */
export const TOOL_WRITE_WINDOW_MS = 1000;

/** An edit that is evaluated when the queue is drained, after all its events have arrived. */
type LazyEdit = () => ExternalEdit | undefined;

/** External edits that the engine has not applied yet, in chronological order. */
export class EditQueue {
  private edits: (ExternalEdit | LazyEdit)[] = [];
  private isDiscarded?: (edit: ExternalEdit) => boolean;

  constructor(private readonly id: string) {}

  get isEmpty(): boolean {
    return !this.edits.length;
  }

  /**
   * Queues `edit`, and notifies the listener after `delayMs`, and then the promise that
   * `getPendingRead` returns. A command that arrives earlier applies the edit first.
   */
  add(
    edit: ExternalEdit | LazyEdit,
    delayMs = 0,
    getPendingRead?: () => Promise<unknown> | undefined,
  ): void {
    if (typeof edit === "object" && this.isDiscarded?.(edit)) {
      this.isDiscarded = undefined;
      // The refresh writes the creature's value over the discarded one.
      return this.add({ type: "display" });
    }
    this.edits.push(edit);
    const notifyListener = (): void =>
      listener?.handleEdit(this.id, () => this.edits.includes(edit));
    if (!delayMs) return notifyListener();
    scheduleTimeout(delayMs, () => getPendingRead?.()?.then(notifyListener) ?? notifyListener());
  }

  /** Removes and returns the latest edit that satisfies `predicate`. Lazy edits are skipped. */
  remove(predicate: (edit: ExternalEdit) => boolean): ExternalEdit | undefined {
    const latestMatch = this.edits
      .filter((edit): edit is ExternalEdit => typeof edit === "object" && predicate(edit))
      .pop();
    this.edits = this.edits.filter((edit) => edit !== latestMatch);
    return latestMatch;
  }

  /** Discards one edit that satisfies `predicate`: a queued one, or else one that arrives shortly. */
  discard(predicate: (edit: ExternalEdit) => boolean): void {
    if (this.remove(predicate)) return;
    this.isDiscarded = predicate;
    scheduleTimeout(TOOL_WRITE_WINDOW_MS, () => {
      if (this.isDiscarded === predicate) this.isDiscarded = undefined;
    });
  }

  drain(): ExternalEdit[] {
    return this.edits
      .splice(0)
      .flatMap((edit) => (typeof edit === "object" ? edit : (edit() ?? [])));
  }
}
