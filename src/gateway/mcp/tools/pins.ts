import { digest } from "../../../core/digest.js";
import type { Fields } from "../protocol.js";

/** Who offered a tool, and all that they said of it. */
export interface Pin {
  readonly tool: string;
  readonly server: string;
  readonly definition: Fields;
}

/** The definition that each tool had when it was first seen, or last accepted. */
export interface Pins {
  read(tool: string): Pin | undefined;
  write(pin: Pin): void;
  /** Keeps a changed definition for a person to review. */
  propose(pin: Pin): void;
}

/** Names one exact definition, so that what a person accepts is what they read. */
export function pinId({ tool, server, definition }: Pin): string {
  return digest({ tool, server, definition }).slice(0, 20);
}

/** Pins that end with the process. */
export function memoryPins(): Pins {
  const pins = new Map<string, Pin>();
  return { read: (tool) => pins.get(tool), write: (pin) => void pins.set(pin.tool, pin), propose: () => {} };
}
