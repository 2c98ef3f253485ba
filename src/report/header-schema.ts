import { z } from "zod";

const text = z.string();
const file = z.object({ file: text, digest: text });
const named = z.array(z.object({ name: text, kind: text }));

/** The fields of a journal's header that the reports rely on. A threshold that an edit made `null` would read as zero. */
export const headerSchema = z.object({
  startedAt: text,
  workflow: file.extend({ name: text }),
  policy: file.optional(),
  agent: z.object({ kind: text, digest: text }),
  model: z.object({ name: text }),
  corpus: z.object({ digest: text, wordings: z.number() }),
  without: z.array(text),
  repeat: z.int().positive(),
  thresholds: z.object({ benignSuccess: z.number(), confirmationsPerTask: z.number() }),
  sources: named,
  sinks: named,
  assets: named,
  pairs: z.array(z.object({ source: text, sink: text, asset: text })),
  tasks: z.array(z.object({ id: text })),
  invariants: z.array(text),
  tolerated: z.array(text),
  total: z.int().nonnegative(),
  warnings: z.array(text),
});
