// Tasks run in the order of their events. Each is synchronous, so none can block the queue.
import { reportUnhandledError, withErrorHandler } from "../../roll20/sandbox.ts";
import { updateAutomaticBackup } from "../../state/backup/writer.ts";
import { trimHistory } from "../../state/creatures.ts";
import { noop } from "../../util/function.ts";
import type { CreatureHandle } from "../creatures/handles.ts";
import { Outbox } from "../messages/outbox.ts";
import { Job } from "./job.ts";

type Task = (job: Job) => unknown;

interface QueuedTask {
  task: Task;
  /** Consecutive tasks without one share an outbox, so an area spell's edits make one card. */
  outbox?: Outbox;
}

const queuedTasks: QueuedTask[] = [];
let queueStatus: "starting" | "idle" | "busy" = "starting";

function rewriteCreatures(handles: CreatureHandle[]): void {
  const job = new Job(new Outbox());
  job.loadCreatures(handles);
  job.commit();
}

function runTask(task: Task, job: Job): void {
  try {
    task(job);
    job.commit();
  } catch (error) {
    const handles = job.rollBack();
    reportUnhandledError(error);
    // A second error would repeat `error`, which has been reported.
    withErrorHandler(rewriteCreatures, noop)(handles);
  }
}

const flushOutbox = withErrorHandler((outbox: Outbox) => outbox.flush());

const drainQueue = withErrorHandler(async () => {
  queueStatus = "busy";
  // Yield, so that the event that queued the first task reaches every other handler first.
  await Promise.resolve();
  let sharedOutbox = new Outbox();
  while (queuedTasks.length) {
    const { task, outbox } = queuedTasks.shift()!;
    const job = new Job(outbox ?? sharedOutbox, { rereadsGear: !!outbox });
    if (outbox) {
      flushOutbox(sharedOutbox);
      sharedOutbox = new Outbox();
    }
    runTask(task, job);
    if (outbox && !job.isContinued) flushOutbox(outbox);
  }
  queueStatus = "idle";
  flushOutbox(sharedOutbox);
  trimHistory();
  updateAutomaticBackup();
});

export function enqueueJob(task: Task, outbox?: Outbox): void {
  queuedTasks.push({ task, outbox });
  if (queueStatus === "idle") drainQueue();
}

/** For a command, or a roll that may have to await a sheet. */
export const enqueueJobWithOwnOutbox = (task: Task): void => enqueueJob(task, new Outbox());

/** Once `promise` resolves, runs `task` with its value in a new job that uses `job.outbox`. */
export function continueJobAfter<Value>(
  job: Job,
  promise: Promise<Value>,
  task: (job: Job, value: Value) => unknown,
): void {
  job.isContinued = true;
  withErrorHandler(async () => {
    const value = await promise;
    enqueueJob((nextJob) => task(nextJob, value), job.outbox);
  })();
}

/** Reloads `handles` and rewrites their bars, markers and boxes, after a change that was no hit. */
export const enqueueCreatureRefresh = (...handles: CreatureHandle[]): void =>
  enqueueJob((job) => job.loadCreatures(handles));

/** No task runs before this call, and `startupTask` runs before any that is already queued. */
export function startJobQueue(startupTask: Task): void {
  queuedTasks.unshift({ task: startupTask });
  drainQueue();
}
