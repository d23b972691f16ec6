/** Renames the shield that `addHero` put on the sheet of `creature`. */
export function renameShield(creature, name) {
  const { driver, sheet2024 } = creature;
  if (!sheet2024) return creature.editSheet("repeating_inventory_-Row_1_itemname", name);
  return driver.runAndSettle(() =>
    sheet2024.updateStore((store) => (store.integrants.integrants.item.name = name)),
  );
}
