import { Html, html, type HtmlContent } from "./html.ts";

/** Markup whose buttons get no nonce, and so can be clicked repeatedly. */
export class ReusableButtonsHtml extends Html {}

/** Markup whose buttons have their nonces already. */
class SingleUseButtonsHtml extends Html {}

// Quotes in user-supplied text are escaped, so only a real button can match.
const COMMAND_LINK_PATTERN = /<a href="(!(?:hk|deathsave|shieldblock)\b[^"]*)"/g;

/** Appends `--button NONCE` to each command in `content`, which makes the button single-use. */
export function addButtonNonces(content: HtmlContent, allocateNonce: () => number): Html {
  if (content instanceof ReusableButtonsHtml || content instanceof SingleUseButtonsHtml)
    return content;
  const markup = html`${content}`.markup.replace(
    COMMAND_LINK_PATTERN,
    (_, command: string) => `<a href="${command} --button ${allocateNonce()}"`,
  );
  return new SingleUseButtonsHtml(markup);
}
