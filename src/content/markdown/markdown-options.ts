export interface MarkdownOptions {
  /** URLs that may stay live, each known as a whole. List a mail address as `mailto:ana@acme.example`. */
  readonly allow?: readonly string[] | undefined;
  /** Asked about every other `http:`, `https:` or `mailto:` URL. An error blocks the link. */
  readonly isAllowed?: ((url: string) => boolean) | undefined;
  /** Lets an image load when its URL is allowed. Off by default: the choice of image signals without a click. */
  readonly loadImages?: boolean | undefined;
  /**
   * Set this on results that will be joined. Each then closes its fence, and a later one starts a new block, so that
   * they form nothing together.
   */
  readonly part?: "first" | "later" | undefined;
}
