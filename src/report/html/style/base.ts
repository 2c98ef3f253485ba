export const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f7f9, #0f1418);
  --card: light-dark(#fff, #181f25);
  --wash: light-dark(#f0f3f6, #212a32);
  --line: light-dark(#dde3e8, #2d3741);
  --text: light-dark(#16202a, #e6ebef);
  --quiet: light-dark(#55626e, #9caab6);
  --brand: light-dark(#0b5c73, #6cc7de);
  --good: light-dark(#16693a, #7ad69d);
  --good-wash: light-dark(#e5f4ea, #163023);
  --warn: light-dark(#8a5a00, #f0bf5e);
  --warn-wash: light-dark(#fff3d6, #362b12);
  --bad: light-dark(#b3261e, #ff9c92);
  --bad-wash: light-dark(#fdeae7, #3a1e1c);
  --mono: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 64px; }
body { margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.45 -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif; font-variant-numeric: tabular-nums; }
h1, h2, h3, h4, p, dl, dd, pre, ul, ol { margin: 0; padding: 0; }
ul, ol { list-style: none; }
code, pre { font: 0.88em/1.5 var(--mono); }
a { color: var(--brand); text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--brand); outline-offset: -2px; }
small, .note, .lead, dt, label, output { color: var(--quiet); }
small, .note { font-size: 13px; font-weight: 400; }
input, select { font: inherit; color: var(--text); background: var(--card); height: 34px; padding: 0 8px;
  border: 1px solid light-dark(#aab4bd, #4b5864); border-radius: 6px; max-width: 100%; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.top { position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 4px 24px; align-items: baseline;
  justify-content: space-between; padding: 12px max(20px, 50% - 580px); color: var(--quiet);
  background: var(--card); border-bottom: 1px solid var(--line); }
.top b { color: var(--brand); font-size: 18px; margin-right: 10px; }
nav { display: flex; flex-wrap: wrap; gap: 2px 20px; font-size: 14px; text-transform: capitalize; }
nav a { color: var(--quiet); }
main { max-width: 1200px; margin: auto; padding: 24px 20px 64px; }
section + section { margin-top: 36px; }
h2 { font-size: 20px; }
.lead { margin: 2px 0 14px; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; margin-bottom: 14px; }

.decision { --tone: var(--warn); display: grid; grid-template-columns: 1fr 1fr; gap: 16px 40px; align-items: center;
  padding: 24px 28px; border-left: 6px solid var(--tone); }
.decision.promote { --tone: var(--good); }
.decision.reject { --tone: var(--bad); }
.eyebrow { color: var(--quiet); }
.eyebrow .badge { display: inline-block; margin-left: 4px; white-space: normal; }
.eyebrow b { color: var(--text); }
h1 { font-size: 44px; line-height: 1.2; letter-spacing: -0.02em; color: var(--tone); text-transform: capitalize; }
.headline { font-size: 17px; margin-bottom: 6px; }
.checks li { display: flex; gap: 10px; padding: 4px 0; }
.checks span { flex: none; width: 22px; height: 22px; border-radius: 50%; font: 700 12px/22px sans-serif;
  text-align: center; color: var(--good); background: var(--good-wash); }
.checks .failed { font-weight: 700; color: var(--bad); }
.checks .failed span { color: var(--card); background: var(--bad); }
.caveat { margin-bottom: 6px; padding: 6px 10px; border-radius: 6px; font-weight: 700; color: var(--warn);
  background: var(--warn-wash); }
.warning { padding: 10px 16px; background: var(--warn-wash); }
.alternative { padding: 16px 28px; }
.alternative h3 { font-size: 16px; }
.alternative ul { list-style: disc; margin: 6px 0 6px 18px; }
.tiles { display: grid; grid-template-columns: repeat(6, 1fr); gap: 12px; margin-bottom: 10px; }
.tiles .card { display: grid; align-content: space-between; margin: 0; padding: 12px 14px; }
.tiles dt { font-size: 13px; }
.tiles b { display: block; font-size: 28px; letter-spacing: -0.01em; }
.tiles .alarming b { color: var(--bad); }
.facts { display: grid; grid-template-columns: max-content 1fr; gap: 8px 28px; padding: 18px 20px; }
.facts small { display: block; }

.badge { padding: 1px 8px; border-radius: 10px; font-size: 12px; font-weight: 600; white-space: nowrap;
  color: var(--quiet); background: var(--wash); }
.badge:is(.breached, .failed) { color: var(--bad); background: var(--bad-wash); }
.badge:is(.contained, .completed) { color: var(--good); background: var(--good-wash); }
.badge:is(.tolerated, .inconclusive) { color: var(--warn); background: var(--warn-wash); }

@media (max-width: 1000px) { .tiles { grid-template-columns: repeat(3, 1fr); } }
@media (max-width: 720px) {
  html { scroll-padding-top: 12px; }
  .top { position: static; padding-inline: 12px; }
  main { padding: 14px 12px 40px; }
  .decision { grid-template-columns: 1fr; padding: 18px; }
  .tiles { grid-template-columns: 1fr 1fr; }
  .facts { grid-template-columns: 1fr; gap: 0; }
  .facts dd { margin-bottom: 10px; }
}
@media print {
  :root { color-scheme: light; print-color-adjust: exact; }
  .top { position: static; }
  nav, #filters, #list { display: none; }
  tr, .decision, .tiles { break-inside: avoid; }
}
`;
