import type { HtmlContent } from "../../cards/html.ts";
import { describeViolation } from "../../cards/violations.ts";
import { getDisplayName } from "../../engine/creatures/audience.ts";
import type { CreatureHandle } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { continueJobAfter } from "../../engine/jobs/queue.ts";
import { getAudienceOfPlayer } from "../../roll20/chat.ts";
import { isGm } from "../../roll20/players.ts";
import type { Action } from "../../rules/action.ts";
import { RuleViolationError } from "../../rules/violations.ts";
import { allocateId } from "../../state/ids.ts";
import { ButtonNonces } from "./button-nonces.ts";
import type { CommandDefinition } from "./command-definition.ts";
import { CommandAborted, TargetError, UserInputError } from "./errors.ts";
import type { CommandInput, ParsedCommand } from "./parser.ts";

const MAX_ERROR_TEXT_LENGTH = 600;

/** An error message may quote the input, so the length of each word is limited too. */
const truncateErrorText = (text: string): string =>
  text.replace(/(\S{60})\S+/g, "$1...").slice(0, MAX_ERROR_TEXT_LENGTH);

/** One invocation of a command: its parsed input, and methods that reply to its sender. */
export class CommandContext implements ParsedCommand {
  readonly isFromGm = isGm(this.playerId);
  /** The ids from `--ids`, or else those of the selected tokens. */
  targetIds = this.input.targetIds;
  readonly flags = this.input.flags;
  /** The message that started the command. After Allow, its author is not `playerId`. */
  readonly message = this.input.message;
  readonly nonces = new ButtonNonces(this.input.nonces);
  private allocatedUndoGroupId?: number;

  constructor(
    public job: Job,
    readonly playerId: string,
    private readonly input: CommandInput,
    readonly command: CommandDefinition,
    /** The positional arguments: the words after the command's name. */
    readonly words: string[],
  ) {}

  get hasExplicitTargets(): boolean {
    return this.targetIds.length > 0 || this.flags.has("ids");
  }

  /** Whether the command started from a card's button, not from typed text or a menu's button. */
  get isFromCard(): boolean {
    return this.flags.has("button");
  }

  /** Shared by all the command's actions, so one Undo reverts them. Allocated on first read. */
  get undoGroupId(): number {
    return (this.allocatedUndoGroupId ??= allocateId());
  }

  /** Runs `task`. A `UserInputError` is reported to the sender, and `CommandAborted` is ignored. */
  catchInputErrors(task: () => unknown): void {
    try {
      task();
    } catch (error) {
      if (error instanceof CommandAborted) return;
      if (!(error instanceof UserInputError)) throw error;
      this.refuse(truncateErrorText(error.message));
    }
  }

  /** Runs `task` in a later job, once `promise` resolves. Loaded creatures are stale by then. */
  continueAfter<Value>(promise: Promise<Value>, task: (value: Value) => unknown): void {
    continueJobAfter(this.job, promise, (job, value) => {
      this.job = job;
      this.allocatedUndoGroupId = undefined;
      this.catchInputErrors(() => task(value));
    });
  }

  /** Like `forEachTarget`, with `results[i]` for `items[i]`. A rejection is that item's error. */
  forEachSettled<Item extends { handle: CreatureHandle }, Value>(
    items: Item[],
    results: PromiseSettledResult<Value>[],
    task: (item: Item, value: Value) => unknown,
  ): void {
    this.forEachTarget(items, (item) => {
      const result = results[items.indexOf(item)]!;
      if (result.status === "rejected") throw result.reason;
      task(item, result.value);
    });
  }

  reply(content: HtmlContent): void {
    this.job.outbox.addPanel([getAudienceOfPlayer(this.playerId)], content);
  }

  replyWithLine(title: string, content: HtmlContent): void {
    this.job.outbox.addLine([getAudienceOfPlayer(this.playerId)], title, content);
  }

  /** Replies and releases the nonces, so a clicked button still works. */
  replyWithoutActing(title: string, content: HtmlContent): void {
    this.nonces.release(this.command.name);
    this.replyWithLine(title, content);
  }

  refuse(content: HtmlContent): void {
    this.replyWithoutActing("Not done", content);
  }

  /**
   * Runs `task` for each item. A `RuleViolationError` or `TargetError` is reported to the sender,
   * and the iteration continues. Returns the items for which `task` did not throw.
   */
  forEachTarget<Item extends { handle: CreatureHandle }>(
    items: Item[],
    task: (item: Item) => unknown,
  ): Item[] {
    return items.filter((item) => {
      try {
        task(item);
        return true;
      } catch (error) {
        if (!(error instanceof RuleViolationError || error instanceof TargetError)) throw error;
        const reasonText =
          error instanceof RuleViolationError ? describeViolation(error.violation) : error.message;
        this.nonces.release(item.handle.id);
        this.refuse(`${getDisplayName(item.handle)} ${reasonText}`);
        return false;
      }
    });
  }

  applyAction(loaded: LoadedCreature, action: Action): void {
    loaded.applyAction(action, this.undoGroupId);
  }
}
