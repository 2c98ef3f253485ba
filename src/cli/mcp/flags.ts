import type { StoreFlags } from "../store-option.js";

export interface McpFlags extends StoreFlags {
  readonly policy: string;
  readonly config?: string;
  readonly env?: string[];
  readonly onlyWayIn?: boolean;
  readonly confirm: "client" | "inbox";
  readonly session?: string;
  readonly principal: string;
  readonly tenant: string;
  readonly http?: boolean;
  readonly tokens?: string;
  readonly host: string;
  readonly port: number;
  readonly allowHost?: string[];
  readonly pins?: string;
  readonly changes?: boolean;
  readonly accept?: string[];
  readonly json?: boolean;
}
