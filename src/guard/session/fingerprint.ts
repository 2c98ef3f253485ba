/**
 * FNV-1a, cut to a small integer. It keeps text out of the store and is no secret or proof:
 * a collision can only withhold a vouch, or name the wrong origin in a hint.
 */
export function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >> 1;
}
