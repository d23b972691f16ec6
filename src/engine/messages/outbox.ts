import { addButtonNonces } from "../../cards/button-nonces.ts";
import { renderLine } from "../../cards/components.ts";
import type { Html, HtmlContent } from "../../cards/html.ts";
import { renderListPanel, splitIntoMessages } from "../../cards/message-size.ts";
import { type Audience, getReachableAudience, sendMessage } from "../../roll20/chat.ts";
import { allocateId } from "../../state/ids.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { buildPrompts, type CreatureEventLog } from "./prompts.ts";
import { buildUpdatePanels } from "./update-panels.ts";

type LinesByKey = Map<string, Html>;
type LinesByTitle = Map<string, LinesByKey>;

/** Buffers the chat output of one or more jobs, and sends one message to each audience. */
export class Outbox {
  /** If set, as to "Long rest", all the creatures share one panel, with one line each. */
  title?: string;
  private readonly eventLogsById = new Map<string, CreatureEventLog>();
  private readonly panelsByAudience = new Map<Audience, HtmlContent[]>();
  private readonly linesByAudience = new Map<Audience, LinesByTitle>();

  addCreatureEvents(loaded: LoadedCreature): void {
    const previous = this.eventLogsById.get(loaded.id);
    this.eventLogsById.set(loaded.id, {
      loaded,
      events: [...(previous?.events ?? []), ...loaded.events],
      latestHitId: loaded.latestHitId ?? previous?.latestHitId,
      initial: previous?.initial ?? loaded.initial,
    });
  }

  addPanel(audiences: Audience[], content: HtmlContent): void {
    for (const audience of new Set(audiences.map(getReachableAudience))) {
      const panels = this.panelsByAudience.get(audience) ?? [];
      this.panelsByAudience.set(audience, [...panels, content]);
    }
  }

  /** Lines with the same `title` share a panel. They are deduplicated by `key`, or by markup. */
  addLine(audiences: Audience[], title: string, content: HtmlContent, key?: string): void {
    const line = renderLine(content);
    for (const audience of audiences.map(getReachableAudience)) {
      const linesByTitle = this.linesByAudience.get(audience) ?? new Map<string, LinesByKey>();
      const linesByKey = linesByTitle.get(title) ?? new Map<string, Html>();
      linesByKey.set(key ?? line.markup, line);
      linesByTitle.set(title, linesByKey);
      this.linesByAudience.set(audience, linesByTitle);
    }
  }

  /** Each audience gets creature updates, prompts, added panels and lines, in that order. */
  flush(): void {
    const addedPanels = new Map(this.panelsByAudience);
    this.panelsByAudience.clear();
    this.addEventPanels();
    for (const [audience, panels] of addedPanels)
      for (const panel of panels) this.addPanel([audience], panel);
    this.addLinePanels();
    this.sendPanels();
  }

  private addEventPanels(): void {
    const eventLogs = [...this.eventLogsById.values()];
    for (const [audience, panel] of buildUpdatePanels(eventLogs, this.title))
      this.addPanel([audience], panel);
    for (const { audiences, panel } of eventLogs.flatMap(buildPrompts))
      this.addPanel(audiences, panel);
  }

  private addLinePanels(): void {
    for (const [audience, linesByTitle] of this.linesByAudience)
      for (const [title, linesByKey] of linesByTitle)
        this.addPanel([audience], renderListPanel(title, [...linesByKey.values()]));
  }

  private sendPanels(): void {
    for (const [audience, panels] of this.panelsByAudience) {
      const panelsWithNonces = panels.map((panel) => addButtonNonces(panel, allocateId));
      for (const message of splitIntoMessages(panelsWithNonces))
        sendMessage(audience, message.markup);
    }
  }
}
