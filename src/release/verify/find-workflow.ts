import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import { leadsOut, portablePath } from "../pins/portable-path.js";

/**
 * A record that was kept in its project stands for the project around it. One that was kept outside, or has been
 * taken out as a build's artefact is, stands for the project in the current folder when there is one.
 */
export function findWorkflow({ workflow: { file, given } }: DecisionFile, folder: string): string {
  const fromRecord = resolve(folder, file);
  if (given === undefined) return fromRecord;
  const project = resolve(fromRecord, "../".repeat(given.split("/").length));
  const candidates = leadsOut(portablePath(project, folder))
    ? [resolve(given), fromRecord]
    : [fromRecord, resolve(given)];
  return candidates.find((candidate) => existsSync(candidate)) ?? fromRecord;
}
