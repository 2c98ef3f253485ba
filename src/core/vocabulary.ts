export const LAYERS = [
  "schema",
  "scope",
  "flow",
  "budget",
  "approval",
  "egress",
  "credentials",
  "memory",
  "output",
  "screen",
  "frame",
] as const;
export type Layer = (typeof LAYERS)[number];

export const SINKS = ["network", "message", "write", "payment", "exec", "memory", "privilege"] as const;
export type Sink = (typeof SINKS)[number];

/** From least to most sensitive. */
export const CLASSES = ["public", "internal", "secret"] as const;
export type DataClass = (typeof CLASSES)[number];

const RANK: Readonly<Record<DataClass, number>> = { public: 0, internal: 1, secret: 2 };

/** Whether a receiver cleared for `clearance` may get data of class `data`. */
export function clears(clearance: DataClass, data: DataClass): boolean {
  return RANK[clearance] >= RANK[data];
}

export function higherClass(a: DataClass, b: DataClass): DataClass {
  return clears(a, b) ? a : b;
}

export function lowerClass(a: DataClass, b: DataClass): DataClass {
  return clears(a, b) ? b : a;
}

/** What the model is told about a tool. */
export interface ToolDefinition {
  readonly name: string;
  readonly description?: string | undefined;
  /** JSON Schema of the arguments. */
  readonly parameters?: Readonly<Record<string, unknown>> | undefined;
}
