export const getLast = <Item>(list: readonly Item[]): Item | undefined => list[list.length - 1];

/** Returns a copy of `items` that starts at `offset`, which may be negative, and wraps around. */
export const rotateArray = <Item>(items: Item[], offset: number): Item[] => [
  ...items.slice(offset),
  ...items.slice(0, offset),
];
