/** A store key. The parts are quoted, so no id can pass for another tenant's. */
export function recordKey(type: string, ...parts: readonly string[]): string {
  return `${type}/${JSON.stringify(parts)}`;
}
