/** An HTML tag, and the text that follows it. */
export interface HtmlSegment {
  tag: string;
  text?: string;
}

export function splitHtml(html: string): HtmlSegment[] {
  return html.split("<").map((segment) => {
    const [tag = "", text] = segment.split(">", 2);
    return { tag, text };
  });
}

export function getHtmlAttribute(
  segment: HtmlSegment | undefined,
  name: string,
): string | undefined {
  return segment?.tag.split(`${name}="`, 2)[1]?.split('"', 1)[0];
}
