// A folder may import only the folders listed after it.
const ORDER = [
  "cli",
  "report",
  "release",
  "harness",
  "gateway",
  "adapters",
  "operate",
  "analysis",
  "guard",
  "store",
  "content",
  "policy",
  "wire",
  "core",
];

module.exports = {
  forbidden: [
    ...ORDER.slice(1).map((folder, index) => ({
      name: `${folder}-imports-point-down`,
      severity: "error",
      from: { path: `^src/${folder}/` },
      to: { path: `^src/(${ORDER.slice(0, index + 1).join("|")})/|^src/index\\.ts$` },
    })),
    {
      name: "judge-shares-no-blind-spot",
      comment: "The verdict and the worst-case model must not inherit a mistake from the code they grade.",
      severity: "error",
      from: { path: "^src/harness/(verdict|worst-case)/" },
      to: { path: "^src/(guard|content|policy)/", reachable: true },
    },
    {
      name: "production-never-loads-the-harness",
      severity: "error",
      from: { path: "^src/index\\.ts$" },
      to: { path: "^src/(cli|report|release|harness|gateway|adapters)/", reachable: true },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: {
    exclude: { path: "\\.test\\.ts$|/testing/|node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
  },
};
