/** A part of the page. `update` mutates `element` in place, which preserves the focus. */
export interface PageView {
  element: HTMLElement;
  update(): void;
}

type Tags = HTMLElementTagNameMap;
/** `controlId` is the id by which a lesson refers to a control. */
type Properties<Tag extends keyof Tags> = Partial<Tags[Tag]> & { controlId?: string };

export function createElement<Tag extends keyof Tags>(
  tag: Tag,
  { controlId, ...properties }: Properties<Tag> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const node = Object.assign(document.createElement(tag), properties) as Tags[Tag];
  if (controlId) node.dataset.controlId = controlId;
  node.append(...children);
  return node;
}

export function createButton(
  label: string,
  onclick: (event: MouseEvent) => unknown,
  properties: Properties<"button"> = {},
): HTMLButtonElement {
  return createElement("button", { type: "button", onclick, ...properties }, label);
}

export function createPanel(className: string, title: string, ...children: Node[]): HTMLElement {
  return createElement(
    "section",
    { className, ariaLabel: title },
    createElement("h2", {}, title),
    ...children,
  );
}

/** Skips the write if `text` is unchanged, since a screen reader would announce it again. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Returns a function that renders `items` in `parent`. A retained item keeps its element. */
export function createListUpdater<Item>(
  parent: Element,
  renderItem: (item: Item) => Element,
): (items: Item[]) => void {
  let elementsByItem = new Map<Item, Element>();
  return (items) => {
    for (const [item, child] of elementsByItem) if (!items.includes(item)) child.remove();
    elementsByItem = new Map(
      items.map((item) => [item, elementsByItem.get(item) ?? renderItem(item)]),
    );
    [...elementsByItem.values()].forEach((child, index) => {
      const currentChild = parent.children[index] ?? null;
      if (child !== currentChild) parent.insertBefore(child, currentChild);
    });
  };
}
