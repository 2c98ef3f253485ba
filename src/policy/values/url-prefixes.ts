const BOUNDARY = /[/?#]/;

/** The keys of URLs under which others may lie. A look-up costs the same however many there are. */
export class UrlPrefixes {
  readonly #keys = new Set<string>();
  #longest = 0;

  add(key: string): void {
    this.#keys.add(key);
    this.#longest = Math.max(this.#longest, key.length);
  }

  /** A prefix ends at a boundary: `/docs` covers `/docs/a` and `/docs?a`, and not `/docs-old`. */
  covers(key: string): boolean {
    for (let end = Math.min(key.length, this.#longest); end > 0; end--) {
      const isBoundary = end === key.length || key[end - 1] === "/" || BOUNDARY.test(key.charAt(end));
      if (isBoundary && this.#keys.has(key.slice(0, end))) return true;
    }
    return false;
  }
}
