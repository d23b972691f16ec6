import { type Attribute, BARS, type GameObject, type ObjectType, type Token } from "./objects.ts";

/** A game's objects, indexed as Roll20's are: by type, and attributes by character. */
export class ObjectRegistry {
  readonly #objectsByType = new Map<ObjectType, Map<string, GameObject>>();
  readonly #attributesByCharacter = new Map<string, Attribute[]>();
  /** Tokens that have ever had a linked bar, so that a link lookup does not scan every token. */
  readonly linkedTokens = new Set<Token>();
  #lastIdNumber = 0;

  allocateId(type: ObjectType): string {
    return `-O${type[0]}${(++this.#lastIdNumber).toString(36).padStart(6, "0")}_x-Y`;
  }

  add(object: GameObject): void {
    const type = object.props._type;
    this.#objectsByType.set(
      type,
      (this.#objectsByType.get(type) ?? new Map()).set(object.id, object),
    );
    if (object.is("attribute")) this.getAttributes(object.props._characterid).push(object);
    this.indexLinkedToken(object);
  }

  indexLinkedToken(object: GameObject): void {
    if (!object.is("graphic") || !this.find("graphic", object.id)) return;
    if (BARS.some((bar) => object.props[`bar${bar}_link`])) this.linkedTokens.add(object);
  }

  /** Deleting a character also deletes its attributes. */
  delete(object: GameObject): void {
    this.#objectsByType.get(object.props._type)?.delete(object.id);
    if (object.is("graphic")) this.linkedTokens.delete(object);
    for (const attribute of this.#attributesByCharacter.get(object.id) ?? [])
      this.delete(attribute);
    if (!object.is("attribute")) return;
    const characterId = object.props._characterid;
    const remaining = this.getAttributes(characterId).filter((attribute) => attribute !== object);
    this.#attributesByCharacter.set(characterId, remaining);
  }

  find<Type extends ObjectType>(type: Type, id: string): GameObject<Type> | undefined {
    return this.#objectsByType.get(type)?.get(id) as GameObject<Type> | undefined;
  }

  getAll<Type extends ObjectType>(type?: Type): GameObject<Type>[] {
    const types = type ? [this.#objectsByType.get(type)] : [...this.#objectsByType.values()];
    return types.flatMap((objects) => [...(objects?.values() ?? [])]) as GameObject<Type>[];
  }

  getAttributes(characterId: string): Attribute[] {
    const attributes = this.#attributesByCharacter.get(characterId) ?? [];
    this.#attributesByCharacter.set(characterId, attributes);
    return attributes;
  }
}
