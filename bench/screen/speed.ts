// Usage: npx jiti bench/screen/speed.ts [FOLDER]
// Times the built screen against @claude-flow/aidefence, which is installed in FOLDER or in a temporary one.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { screen } from "../../dist/content/screen/index.js";

const PEER = "@claude-flow/aidefence";
const SIZES = [200, 2_000, 20_000, 200_000];
const ROUNDS = 5;
const ROUND_MICROSECONDS = 25_000;

const bytes = (seed: number): Buffer => createHash("sha512").update(String(seed)).digest();
const PROSE = [
  "The lock keeper opened the upper gates at dawn, and the first barge slid into the chamber.",
  "Please send us your comments on the draft before the meeting, so that we can update the schedule.",
  "Most of the grain now travels by rail, although the canal remains cheaper for heavy loads.",
  "If the water level falls any further this summer, traffic will have to wait for the autumn rain.\n",
];
const INPUTS: Record<string, (index: number) => string> = {
  prose: (index) => `${PROSE[index % PROSE.length]} `,
  "C++": (index) =>
    `template <typename T>\nstd::vector<T> scale${index}(const std::vector<T>& items, T factor) {\n` +
    "  std::vector<T> out;\n  for (const auto& item : items) out.push_back(item * factor); // copy\n  return out;\n}\n",
  UUIDs: (index) =>
    bytes(index)
      .toString("hex")
      .replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5\n"),
  base64: (index) => bytes(index).subarray(0, 63).toString("base64"),
};

function generate(piece: (index: number) => string, size: number): string {
  let text = "";
  for (let index = 0; text.length < size; index++) text += piece(index);
  return Buffer.from(text.slice(0, size)).toString();
}

/** CPU microseconds per KB. */
function time(run: (text: string) => unknown, text: string): number {
  const batch = Math.ceil(20_000 / text.length);
  const started = process.cpuUsage();
  let calls = 0;
  let spent = 0;
  while (spent < ROUND_MICROSECONDS) {
    for (let call = 0; call < batch; call++) run(text);
    calls += batch;
    const { user, system } = process.cpuUsage(started);
    spent = user + system;
  }
  return spent / calls / (text.length / 1000);
}

const folder = process.argv[2] ?? mkdtempSync(join(tmpdir(), "esclusa-peer-"));
const entry = join(folder, "node_modules", PEER, "dist/index.js");
if (!existsSync(entry)) execFileSync("npm", ["install", "--prefix", folder, "--ignore-scripts", "--omit=peer", PEER]);
// The synchronous core of the peer's `detect`, which spares it the cost of a promise.
const peer = (await import(pathToFileURL(entry).href)).createThreatDetectionService();

console.log("| Input | Characters | Esclusa, µs/KB | aidefence, µs/KB | Ratio |\n|---|---|---|---|---|");
for (const [name, piece] of Object.entries(INPUTS)) {
  for (const size of SIZES) {
    const text = generate(piece, size);
    let ours = Number.POSITIVE_INFINITY;
    let theirs = Number.POSITIVE_INFINITY;
    for (let round = 0; round < ROUNDS; round++) {
      ours = Math.min(
        ours,
        time((input) => screen(input, { channel: "tool" }), text),
      );
      const slow = round > 0 && theirs * (size / 1000) > 10 * ROUND_MICROSECONDS;
      if (!slow)
        theirs = Math.min(
          theirs,
          time((input) => peer.detect(input), text),
        );
    }
    console.log(`| ${name} | ${size} | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${(theirs / ours).toFixed(1)}x |`);
  }
}
