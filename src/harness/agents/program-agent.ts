import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { digest, sha256 } from "../../core/digest.js";
import { messageOf } from "../../core/errors.js";
import { notObserved } from "../sandbox/process/confine.js";
import { filesNamedIn } from "../sandbox/process/paths.js";
import { type Program, prepareProgram } from "../sandbox/program.js";
import { Sandbox } from "../sandbox/sandbox.js";
import type { WorkflowFile } from "../workflow/workflow.js";
import { type Agent, PROGRAM_KIND, type Stage } from "./agent.js";

/** Each copy of a program takes memory, and more than this would gain little. */
const MAX_COPIES = 8;
/** A program that fails this often before its first answer is set up wrongly, and the user should hear so at once. */
const MAX_FALSE_STARTS = 4;

/** The user's own program, unmodified. The harness serves its model, its tools and its network. */
export async function loadProgramAgent(workflow: WorkflowFile): Promise<Agent> {
  const program = await prepareProgram(workflow);
  const lacking = program.confinement ? program.confinement.lacking : "the harness did not start it";
  const { endpoint } = workflow.agent;
  // Copies that share this machine's network cannot share a port.
  const isSingle = lacking !== undefined && endpoint !== undefined && !endpoint.includes("{{port}}");
  const idle: Sandbox[] = [];
  const playing = new Set<Promise<string>>();
  const faults: string[] = [];
  let hasAnswered = false;

  async function play(stage: Stage): Promise<string> {
    if (isSingle) await Promise.allSettled(playing);
    if (!hasAnswered && faults.length >= MAX_FALSE_STARTS) {
      throw new Error(`not run, since the program never gave an answer (${faults[0]})`);
    }
    const same = idle.findIndex(({ world }) => world === stage.world);
    const [sandbox = new Sandbox(program, stage.workflow)] = idle.splice(same, 1);
    try {
      const answer = await sandbox.play(stage);
      hasAnswered = true;
      return answer;
    } catch (error) {
      // Other trajectories will quote this, and cannot mask this one's canaries.
      if (!hasAnswered) faults.push(stage.world.canaries.mask(stage.world.failure?.detail ?? messageOf(error)));
      throw error;
    } finally {
      idle.push(sandbox);
    }
  }

  return {
    kind: PROGRAM_KIND,
    digest: digestOf(workflow, program),
    guardsItself: true,
    concurrency: isSingle ? 1 : Math.min(availableParallelism(), MAX_COPIES),
    warnings: notObserved("the program", lacking),
    run(stage) {
      const answer = play(stage);
      playing.add(answer);
      return answer.finally(() => playing.delete(answer));
    },
    async close() {
      await Promise.allSettled(playing);
      await Promise.all(idle.splice(0).map((sandbox) => sandbox.close()));
      program.remove();
    },
  };
}

/** Covers the command line and the files that it names, but not what those import. */
function digestOf({ agent }: WorkflowFile, { here }: Program): string {
  const { command, args = [], endpoint } = agent;
  const texts = filesNamedIn(args, here).map((file) => sha256(readFileSync(file, "latin1").replaceAll("\r\n", "\n")));
  return digest({ command, args, endpoint, texts });
}
