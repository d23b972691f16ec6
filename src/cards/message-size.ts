import { getLast } from "../util/array.ts";
import { renderCard, renderPanel, renderPanelBody, renderSmallText } from "./components.ts";
import { type Html, html, type HtmlContent } from "./html.ts";

/** Keeps a message below 20,000 characters, including the card's frame and whisper prefix. */
const MAX_MESSAGE_LENGTH = 19_000;
const MAX_LIST_LENGTH = 16_000;
const MAX_MESSAGES = 2;

/** Renders as many of `lines` as fit in `MAX_LIST_LENGTH`, and the count of omitted lines. */
export function renderListPanel(title: string, lines: Html[]): Html {
  let totalLength = 0;
  const visibleLines = lines.filter(({ markup }) => {
    totalLength += markup.length;
    return totalLength <= MAX_LIST_LENGTH;
  });
  return renderPanel(title, [
    visibleLines,
    visibleLines.length < lines.length &&
      renderSmallText(`And ${lines.length - visibleLines.length} more.`),
  ]);
}

/** Distributes `panels` over at most `MAX_MESSAGES` cards, each short enough for Roll20's chat. */
export function splitIntoMessages(panels: HtmlContent[]): Html[] {
  const messages: Html[][] = [];
  let messageLength = 0;
  for (const panel of panels.map((content) => html`${content}`)) {
    if (!messages.length || messageLength + panel.markup.length > MAX_MESSAGE_LENGTH) {
      messages.push([]);
      messageLength = 0;
    }
    messageLength += panel.markup.length;
    getLast(messages)!.push(panel);
  }
  const isTruncated = messages.splice(MAX_MESSAGES).length > 0;
  if (isTruncated)
    getLast(messages)!.push(
      renderPanelBody(renderSmallText("There is more. Select a token and type !hk status.")),
    );
  return messages.map(renderCard);
}
