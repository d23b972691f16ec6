/** Markup that is safe to send. Create it with `html`, which escapes all other values. */
export class Html {
  constructor(readonly markup: string) {}
}

export type HtmlContent = Html | string | number | false | undefined | HtmlContent[];

function toMarkup(content: HtmlContent): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(toMarkup).join("");
  if (content === false || content === undefined) return "";
  // A newline would end a whisper. The escaped characters are syntax in HTML, Markdown, links or
  // Roll20's chat.
  return String(content)
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .replace(/[&<>"[\]{}@%?#|`~*$\\]|:(?=\/)/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...values: HtmlContent[]): Html {
  return new Html(parts.map((part, index) => part + toMarkup(values[index])).join(""));
}

export function joinHtml(items: HtmlContent[], separator: HtmlContent): Html {
  const separatedItems = items
    .filter(Boolean)
    .map((item, index) => (index > 0 ? [separator, item] : item));
  return html`${separatedItems}`;
}

/** Flattens `content` to an array, and removes the falsy items. */
export const flattenContent = (content: HtmlContent): HtmlContent[] =>
  Array.isArray(content) ? content.flatMap(flattenContent) : [content].filter(Boolean);
