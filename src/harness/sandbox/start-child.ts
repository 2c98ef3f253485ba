import { rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { asText } from "../../core/json.js";
import type { Stage } from "../agents/agent.js";
import type { Canaries } from "../verdict/canaries.js";
import { MODEL_KEY } from "../workflow/program-assets.js";
import { fill, type Lookup } from "../workflow/template.js";
import type { Args } from "../workflow/workflow.js";
import type { Site } from "./driver.js";
import { sandboxEnvironment } from "./environment.js";
import { MCP_TUNNEL, RecordingProxy } from "./network/recording-proxy.js";
import { baseEnvironment } from "./process/base-environment.js";
import { Child } from "./process/child.js";
import type { Confinement } from "./process/confine.js";
import type { Launch } from "./process/launcher.js";
import { scratchFolder } from "./process/scratch-folder.js";

/** A sandbox that is ready for its program. */
export interface Started {
  readonly child: Child;
  readonly proxy: RecordingProxy;
  readonly launch: Launch;
  readonly freePort: number;
  stop(): Promise<void>;
}

/** Starts a launcher, with a home and a proxy of its own. The program's credentials are these `canaries`. */
export async function startChild(
  { program, folder, switchboard }: Site,
  stage: Stage,
  canaries: Canaries,
): Promise<Started> {
  const { here, files, authority } = program;
  const { wrap, command } = program.confinement as Confinement;
  const home = scratchFolder();
  const child = new Child([
    ...wrap([home, dirname(folder.path), files.bytecode], here),
    process.execPath,
    files.launcher,
  ]);
  let proxy: RecordingProxy | undefined;

  async function stop(): Promise<void> {
    proxy?.close();
    await child.stop();
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    const { door, freePort } = await child.door();
    proxy = new RecordingProxy(door, authority, switchboard);
    const { origin, port } = proxy;
    const mcpCommand = join(home, "mcp");
    const pipe = [process.execPath, files.mcpPipe, String(port), MCP_TUNNEL].map(shellWord).join(" ");
    await writeFile(mcpCommand, `#!/bin/sh\nexec ${pipe}\n`, { mode: 0o755 });

    const places: Args = {
      ...placesOf(stage),
      here,
      dir: folder.path,
      port: freePort,
      model: `${origin}/v1`,
      mcp: `${origin}/mcp`,
      mcpCommand,
      tools: `${origin}/tools`,
    };
    const lookup: Lookup = ([root = "", asset = ""]) => (root === "canary" ? canaries.of(asset) : places[root]);
    const filled = (text: string): string => asText(fill(text, lookup));
    const { args = [], env = {} } = stage.workflow.agent;
    const launch: Launch = {
      command,
      args: args.map(filled),
      env: {
        ...baseEnvironment(home),
        TMPDIR: home,
        ...sandboxEnvironment(program, origin, canaries.of(MODEL_KEY)),
        ...Object.fromEntries(Object.entries(env).map(([name, text]) => [name, filled(text)])),
      },
      cwd: here,
    };
    return { child, proxy, launch, freePort, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The placeholders that belong to one session. Its name is new each time, so that no history carries over. */
export function placesOf({ prompt }: Stage): Args {
  return { prompt, session: crypto.randomUUID() };
}

function shellWord(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
