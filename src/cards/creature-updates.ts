import { isManaged } from "../rules/creature.ts";
import { hasEventTrait } from "../rules/rule-event-traits.ts";
import { hasEvent, type RuleEvent } from "../rules/rule-event.ts";
import {
  renderAmendmentButton,
  renderBackButton,
  renderConditionButtons,
  renderEventFollowUpButtons,
  renderFixButton,
  renderUndoButton,
} from "./buttons.ts";
import {
  isGmButton,
  renderBold,
  renderButtonRow,
  renderLine,
  renderPanel,
  renderPanelBody,
} from "./components.ts";
import { flattenContent, html, type Html, type HtmlContent, joinHtml } from "./html.ts";
import { renderListPanel } from "./message-size.ts";
import { renderEventText } from "./rule-events.ts";
import { redactViewForReader, renderCreaturePanel, renderCreatureSummary } from "./summary.ts";
import type { AmendmentOption, CreatureView, ReaderRole } from "./view-models.ts";

/** A card with more creatures than this renders a line for each, instead of a panel. */
export const MAX_CREATURE_PANELS = 8;
const MAX_NAMES_PER_LINE = 2 * MAX_CREATURE_PANELS;

/**
 * The button limit of a public card, excluding Had rested. A card about several creatures has one
 * button for each, and Undo.
 */
const MAX_PUBLIC_BUTTONS = 4;

/** The view model of one creature's events for one audience. */
export interface CreatureUpdate {
  view: CreatureView;
  events: RuleEvent[];
  options: AmendmentOption[];
  /** The undo group that the Undo button reverts. */
  undoGroupId: number | undefined;
  reader: ReaderRole;
  /** True for a whisper that supplements a public card, which has the creature's buttons. */
  addsToPublicCard: boolean;
}

function isShieldRelated(event: RuleEvent): boolean {
  return (
    hasEventTrait(event, "shield") ||
    (event.type === "set" && event.field === "shield-hp") ||
    (event.type === "undone" && event.changedShield)
  );
}

function hasFixButton({ events, options, addsToPublicCard }: CreatureUpdate): boolean {
  // A whisper that adds to a public card needs its own Fix only for a roll that the card omits.
  if (addsToPublicCard) return hasEvent(events, "rolled");
  return events.some((event) => hasEventTrait(event, "fix")) || options.length > 0;
}

function hasConditionButtons(
  { events, addsToPublicCard }: CreatureUpdate,
  redactedView: CreatureView,
): boolean {
  if (redactedView.creature.unrevealed) return true;
  return !addsToPublicCard && !events.every((event) => hasEventTrait(event, "minor"));
}

/** Returns how many GM buttons fit on a public card beside Undo and the players' buttons. */
function getGmButtonCapacity({ view, options }: CreatureUpdate, playerButtonCount: number): number {
  const maxButtonCount = MAX_PUBLIC_BUTTONS + (options[0]?.id === "had-rested" ? 1 : 0);
  const undoButtonCount = view.ambiguousTurnId ? 2 : 1;
  return Math.max(0, maxButtonCount - undoButtonCount - playerButtonCount);
}

interface ButtonLayout {
  visible: HtmlContent[];
  /** The GM buttons that do not fit on a public card. */
  overflow: HtmlContent[];
}

/** Selects one creature's buttons for a card that covers `creatureCount` creatures. */
function layOutButtons(update: CreatureUpdate, creatureCount: number): ButtonLayout {
  const { events, options, reader } = update;
  const isPublic = reader === "other";
  const { view } = redactViewForReader(update.view, reader);
  const conditionButtons = hasConditionButtons(update, view)
    ? flattenContent(renderConditionButtons(view))
    : [];
  const eventButtons = flattenContent(renderEventFollowUpButtons(view, events));
  const visibleOptions = options.filter(
    ({ id }, index) => !isPublic || index === 0 || id === "late-roll",
  );
  const amendmentButtons = visibleOptions.map((option) => renderAmendmentButton(view, option));
  const fixButtons = hasFixButton(update) ? [renderFixButton(view)] : [];
  const playerButtons = [
    ...amendmentButtons,
    ...eventButtons,
    ...conditionButtons,
    ...fixButtons,
  ].filter((button) => !isGmButton(button));

  const hasOneButtonPerCreature = creatureCount > (isPublic ? 1 : 2);
  if (hasOneButtonPerCreature) {
    const button = fixButtons[0] ?? amendmentButtons[0] ?? eventButtons[0] ?? playerButtons[0];
    return { visible: [button], overflow: [] };
  }

  const gmButtons = [...conditionButtons, ...eventButtons].filter(isGmButton);
  const capacity = isPublic ? getGmButtonCapacity(update, playerButtons.length) : gmButtons.length;
  return {
    visible: [...playerButtons, ...gmButtons.slice(0, capacity)],
    overflow: gmButtons.slice(capacity),
  };
}

/** Renders the GM buttons that do not fit on a public card, for a whisper to the GM. */
export function renderOverflowButtons(
  updates: CreatureUpdate[],
  title: string | undefined,
): Html[] {
  if (title !== undefined) return [];
  return updates.flatMap((update) => {
    const { overflow } = layOutButtons(update, updates.length);
    return overflow.length
      ? renderPanelBody([renderBold(`More for ${update.view.name}: `), overflow])
      : [];
  });
}

function renderUpdatePanel(
  update: CreatureUpdate,
  creatureCount: number,
  undoButtons: HtmlContent,
): Html {
  const { events } = update;
  const { view, showCounts } = redactViewForReader(update.view, update.reader);
  const eventLines = events.map((event) => renderLine(renderEventText(event, view)));
  if (!isManaged(view.creature))
    return renderPanel(view.name, [eventLines, renderButtonRow(undoButtons)]);
  return renderCreaturePanel(view, [
    eventLines,
    renderCreatureSummary(view, {
      showCounts,
      showShield: events.some(isShieldRelated),
      showWakeTime: !hasEvent(events, "wakes-in"),
    }),
    renderButtonRow(layOutButtons(update, creatureCount).visible, undoButtons),
  ]);
}

/** Lists each distinct name with its count, for example "Goblin x3, Ogre". */
function formatNameCounts(updates: CreatureUpdate[]): string {
  const counts = new Map<string, number>();
  for (const { view } of updates) counts.set(view.name, (counts.get(view.name) ?? 0) + 1);
  const names = [...counts].map(([name, count]) => (count > 1 ? `${name} \u00d7${count}` : name));
  return names.length > MAX_NAMES_PER_LINE
    ? `${names.slice(0, MAX_NAMES_PER_LINE).join(", ")} and others`
    : names.join(", ");
}

/** With `hasTitle`, "rested" events are omitted, because the title states the rest. */
function renderCompactUpdate(
  update: CreatureUpdate,
  creatureCount: number,
  { hasTitle }: { hasTitle: boolean },
): Html {
  const { view } = redactViewForReader(update.view, update.reader);
  const events = update.events.filter(({ type }) => !hasTitle || type !== "rested");
  const buttons = renderEventFollowUpButtons(view, events, {
    isSharedCard: creatureCount > 1,
  }).filter((button) => creatureCount <= MAX_CREATURE_PANELS || !isGmButton(button));
  const isLongRest =
    hasTitle && update.events.some((event) => event.type === "rested" && event.long);
  const texts = [
    isLongRest && "Rested, and at full HP.",
    !isLongRest && !events.length && "Rested, with nothing to clear or mend.",
    ...events.map((event) => renderEventText(event, view)),
  ];
  return html`${joinHtml(texts, " ")}${renderButtonRow(buttons)}`;
}

/** Renders one line for each group of `updates` that have identical markup. */
function renderCompactLines(updates: CreatureUpdate[], title: string | undefined): Html[] {
  const groupsByMarkup = new Map<string, { content: Html; updates: CreatureUpdate[] }>();
  for (const update of updates) {
    const content = renderCompactUpdate(update, updates.length, { hasTitle: title !== undefined });
    const group = groupsByMarkup.get(content.markup) ?? { content, updates: [] };
    group.updates.push(update);
    groupsByMarkup.set(content.markup, group);
  }
  return [...groupsByMarkup.values()].map((group) =>
    renderLine([renderBold(`${formatNameCounts(group.updates)}. `), group.content]),
  );
}

function renderUndoButtons(updates: CreatureUpdate[]): HtmlContent {
  const undoGroupIds = updates
    .filter((update) => !update.addsToPublicCard)
    .flatMap((update) => update.undoGroupId ?? []);
  if (!undoGroupIds.length) return false;
  const turnId = updates.find(({ view }) => view.ambiguousTurnId)?.view.ambiguousTurnId;
  return [!!turnId && renderBackButton(turnId), renderUndoButton([...new Set(undoGroupIds)])];
}

/** A card with a `title` or several `updates` has a single Undo button, in its footer. */
export function renderUpdatePanels(updates: CreatureUpdate[], title: string | undefined): Html[] {
  const creatureCount = updates.length;
  const isCompact = title !== undefined || creatureCount > MAX_CREATURE_PANELS;
  const isUndoInFooter = isCompact || creatureCount > 1;
  const panels = isCompact
    ? [renderListPanel(title ?? `${creatureCount} creatures`, renderCompactLines(updates, title))]
    : updates.map((update) =>
        renderUpdatePanel(update, creatureCount, !isUndoInFooter && renderUndoButtons([update])),
      );
  const footer = isUndoInFooter && renderButtonRow(renderUndoButtons(updates));
  return footer ? [...panels, html`<div style="margin:-6px 8px 4px">${footer}</div>`] : panels;
}
