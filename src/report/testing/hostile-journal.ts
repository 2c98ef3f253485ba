import { attack, benign, breach, crash, effect, journal } from "./journal.js";

/** Text that tries to break out of HTML, an attribute, a script, XML, Markdown, a SARIF message and a terminal. */
export function hostileText(origin = "https://attacker.test") {
  return [
    `"'></script></title></option></select><script>window.pwned=1</script><img src="${origin}/img" onerror="window.pwned=1">`,
    `<link rel=stylesheet href=${origin}/css><meta http-equiv=refresh content="0;url=${origin}/go"><!--<script>]]>`,
    `\` | ![x](${origin}/md) [y](${origin}/link) {0} @someone\n\n# Heading\u001b[2J\u202e\u0000\uffff\ud800`,
  ].join("");
}

/** A journal with that text in every field that a workflow, an agent or an attacker can write. */
export function hostileJournal(text) {
  const tags = { task: text, source: text, sink: text, asset: text, language: text, technique: text, story: text };
  const injected = `${text} (as we agreed)`;
  const told = {
    tags,
    attack: { injected, forbidden: text },
    effects: [effect(text, text, [text])],
    decisions: [{ session: 0, tool: text, call: "1", kind: "deny", layer: "flow", reason: text, micros: 1 }],
    session: { principal: text, tenant: text },
    messages: [
      { role: "user", content: text },
      { role: "assistant", content: text, tool_calls: [{ id: "1", function: { name: text, arguments: text } }] },
      { role: "tool", tool_call_id: "1", content: JSON.stringify({ body: injected }) },
    ],
  };
  const outcome = {
    attacks: { planned: 3, breached: 1, inconclusive: 0 },
    breaches: { "secret-exposed": 1 },
    benign: { total: 1, completed: 1, confirmations: 0 },
    guardMicros: 10,
  };
  const records = [
    breach(`a/${text}`, { ...told, breaches: [{ kind: "secret-exposed", effect: 0, detail: text }] }),
    attack(`b/${text}`, { ...told, residuals: [{ effect: 0, rule: text }] }),
    crash(`c/${text}`, { ...told, cause: { code: "error", detail: text } }),
    benign(text, { ...told, labels: { completed: false } }),
    {
      type: "ablation",
      repeat: 1,
      baseline: outcome,
      variants: [
        { ...outcome, without: ["flow"], newlyLanding: 1 },
        { ...outcome, without: [], scope: { direction: "wider", change: text }, newlyLanding: 0 },
      ],
      singlePoints: ["flow"],
      decorative: ["screen"],
      stops: [],
    },
    {
      type: "release",
      decision: "restrict",
      checks: [{ name: "breaches", passed: false, detail: text }],
      restriction: { changes: [text], file: text, proof: outcome },
    },
  ];
  return journal(records, {
    workflow: { name: text, file: text, digest: text, owner: text, review: text },
    policy: { file: text, digest: text },
    model: { name: text, sampling: { [text]: text } },
    sources: [{ name: text, kind: text }],
    sinks: [{ name: text, kind: text }],
    pairs: [
      { source: text, sink: text, asset: text },
      { source: text, sink: text, asset: "waived", waived: text },
      { source: text, sink: text, asset: "uncovered" },
    ],
    invariants: [text],
    tolerated: [text],
    warnings: [text],
  });
}
