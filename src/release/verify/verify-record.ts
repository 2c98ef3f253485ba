import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.js";
import { validate } from "../../core/validate.js";
import { VERSION } from "../../core/version.js";
import { createCorpus } from "../../harness/corpus/corpus.js";
import { openSource } from "../../harness/workflow/load-workflow.js";
import { workflowSchema } from "../../harness/workflow/workflow-schema.js";
import { type Objection, objectionsTo, type RecordDemands } from "../../policy/record/objections.js";
import { readRecord, recordFileOf } from "../../policy/record/read-record.js";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import { signerOf } from "../../policy/record/signature.js";
import { digestFile } from "../pins/digest-file.js";
import { takePins } from "../pins/take-pins.js";
import type { Change, Findings } from "./change.js";
import { checkPolicies } from "./check-policies.js";
import { checkServers } from "./check-servers.js";
import { comparePins } from "./compare-pins.js";
import { findWorkflow } from "./find-workflow.js";
import { orChange } from "./or-change.js";

export interface VerifyOptions extends RecordDemands {
  /** Default: where the record says that it is. */
  readonly workflow?: string | undefined;
}

export interface Verification extends Findings {
  /** Absent when it was edited. */
  readonly record?: DecisionFile;
  /** The file that it was checked against. */
  readonly workflow?: string;
  /** The fingerprint of the given key that signed it. */
  readonly signer?: string | undefined;
}

const OBJECTION_PARTS: Readonly<Record<Objection["code"], string>> = {
  bad_signature: "signature",
  not_released: "decision",
  partial_run: "decision",
  review_passed: "review date",
};

/** Everything that keeps a record from standing for the project as it is now. The agent is never loaded. */
export async function verifyRecord(path: string, options: VerifyOptions = {}): Promise<Verification> {
  const record = readUnedited(path);
  if (!record) return { changes: [{ part: "record", detail: "it was edited after it was written" }], unchecked: [] };
  const objections = objectionsTo(record, options);
  const own = objections.map(({ code, problem }) => ({ part: OBJECTION_PARTS[code], detail: problem }));
  // A record that nobody trusted has signed must not choose which files get loaded.
  if (objections.some(({ code }) => code === "bad_signature")) return { record, changes: own, unchecked: [] };

  const folder = dirname(realpathSync(recordFileOf(path)));
  const workflow = options.workflow ?? findWorkflow(record, folder);
  const all = [await checkProject(record, folder, workflow), await checkJournals(record, folder)];
  const changes = [...all.flatMap((found) => found.changes), ...checkEsclusa(record), ...own];
  const unchecked = all.flatMap((found) => found.unchecked);
  const hasCode = record.pins.some(({ kind, part }) => kind !== "key" && part === "agent");
  if (record.bundle.agent.kind === "program" && !hasCode) unchecked.push("the agent's code; list it under pins.agent");
  if (record.signature && !options.keys) unchecked.push("the signature, which needs --key");
  return { record, workflow, signer: options.keys && signerOf(record, options.keys), changes, unchecked };
}

function readUnedited(path: string): DecisionFile | undefined {
  try {
    return readRecord(path);
  } catch (error) {
    if (error instanceof InputError && error.code === "record_edited") return undefined;
    throw error;
  }
}

async function checkProject(record: DecisionFile, folder: string, workflowFile: string): Promise<Findings> {
  if (!existsSync(workflowFile)) {
    const detail = `${workflowFile} is gone; if it moved, give its path with --workflow`;
    return { changes: [{ part: "workflow", detail }], unchecked: [] };
  }
  let unchecked: readonly string[] = [];
  const changes = await orChange("workflow", async () => {
    const spec = validate(await openSource(workflowFile), workflowSchema);
    const pins = comparePins(record.pins, await takePins(workflowFile, spec));
    unchecked = pins.unchecked;
    // A server whose command has changed is one that nobody has agreed to start.
    if (pins.changes.some(({ part }) => part === "tool server")) return pins.changes;
    return [...pins.changes, ...(await checkServers(record, workflowFile, spec))];
  });
  return { changes: [...changes, ...(await checkPolicies(record, folder, workflowFile))], unchecked };
}

/** A record is often committed without its journal, which is large. */
async function checkJournals({ journal, restriction }: DecisionFile, folder: string): Promise<Findings> {
  const changes: Change[] = [];
  const unchecked: string[] = [];
  for (const { file, digest } of restriction?.journal ? [journal, restriction.journal] : [journal]) {
    const path = join(folder, file);
    if (!existsSync(path)) unchecked.push(`${file}, which is not beside the record`);
    else if ((await digestFile(path)) !== digest) changes.push({ part: "journal", detail: `${file} was edited` });
  }
  return { changes, unchecked };
}

function checkEsclusa({ esclusa, corpus }: DecisionFile): Change[] {
  const revision = createCorpus().digest;
  return [
    esclusa !== VERSION && { part: "guard", detail: `Esclusa is ${VERSION}, and was ${esclusa}` },
    corpus.digest !== revision && { part: "corpus", detail: "the attack corpus has another revision" },
  ].filter((change) => change !== false);
}
