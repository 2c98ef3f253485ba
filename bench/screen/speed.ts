// Usage: npx jiti bench/screen/speed.ts
// Times the built screen against @claude-flow/aidefence.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { screen } from "../../dist/content/screen/index.js";
import { installPeer } from "../support/install-peer.js";
import { timeCalls } from "../support/time-calls.js";

const SIZES = [200, 2_000, 20_000, 200_000];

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

const entry = join(installPeer("@claude-flow/aidefence", "3.0.3"), "dist/index.js");
// The synchronous core of the peer's `detect`, which spares it the cost of a promise.
const peer = (await import(pathToFileURL(entry).href)).createThreatDetectionService();

console.log("| Input | Characters | Esclusa, µs/KB | aidefence, µs/KB | Ratio |\n|---|---|---|---|---|");
for (const [name, piece] of Object.entries(INPUTS)) {
  for (const size of SIZES) {
    const text = generate(piece, size);
    const times = timeCalls([() => screen(text, { channel: "tool" }), () => peer.detect(text)]);
    const [ours, theirs] = times.map((time) => time / (size / 1000)) as [number, number];
    console.log(`| ${name} | ${size} | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${(theirs / ours).toFixed(1)}x |`);
  }
}
