export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f6f8, #101519);
  --card: light-dark(#fff, #1a2127);
  --line: light-dark(#d9dfe5, #313b44);
  --text: light-dark(#17212b, #e6ebef);
  --quiet: light-dark(#56636f, #9aa8b4);
  --brand: light-dark(#0b5c73, #6cc7de);
  --held: light-dark(#fff7e6, #2c2515);
  --held-line: light-dark(#e0a126, #b8862a);
  --danger: light-dark(#b3261e, #ff9a90);
  --good: light-dark(#1b6e3c, #7fd6a0);
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
h1, h2, h3, p, dl, dd, pre { margin: 0; }
code, pre, dt, article h2 { font-family: ui-monospace, Menlo, Consolas, monospace; }
code, pre, dt { font-size: 13.5px; }

.top, main { max-width: 860px; margin: auto; padding: 20px 16px; }
.top { display: flex; justify-content: space-between; align-items: baseline; padding-bottom: 0; }
h1 { font-size: 21px; font-weight: 500; }
h1 span { color: var(--brand); font-weight: 700; }
#count, .meta, time, dt, label, .panel p { color: var(--quiet); }
#problem { color: var(--danger); text-align: center; }
#problem:not(:empty) { margin-bottom: 16px; }

article, .panel { background: var(--card); border: 1px solid var(--line); border-radius: 10px; margin-bottom: 20px; }
.panel { padding: 48px 24px; text-align: center; }
h2 { font-size: 18px; }
form { display: grid; gap: 10px; justify-content: center; grid-template-columns: minmax(0, 340px); }
form input { font: inherit; padding: 8px 10px; border: 1px solid var(--line); border-radius: 7px; }

article { padding: 20px 22px; overflow-wrap: anywhere; }
article header { display: flex; justify-content: space-between; align-items: baseline; gap: 16px; }
time { white-space: nowrap; }
time, .meta, label { font-size: 13.5px; }
.meta b { color: var(--text); font-weight: 500; }
section { margin-top: 16px; }
h3 { margin-bottom: 6px; color: var(--quiet); font-size: 12px; letter-spacing: .05em; text-transform: uppercase; }
.why { padding: 12px 16px; background: var(--held); border-left: 3px solid var(--held-line); border-radius: 4px; }
.why p + p { margin-top: 8px; }
.suspect code { padding: 2px 6px; background: var(--card); border: 1px solid var(--held-line); border-radius: 4px; }

dl { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr); border-bottom: 1px solid var(--line); }
dt, dd { padding: 8px 0; border-top: 1px solid var(--line); }
dt { min-width: 96px; padding-right: 20px; }
/* Nothing scrolls inside the card, so a payload cannot hide its end. Piled-up accents cannot cover other lines. */
pre { white-space: pre-wrap; overflow: clip; }
pre, code { unicode-bidi: isolate; }
mark { background: var(--danger); color: var(--card); border-radius: 3px; }
.warning { margin-right: 12px; color: var(--danger); font-size: 13px; }

fieldset { display: flex; flex-wrap: wrap; align-items: center; gap: 10px; margin: 18px 0 0; padding: 0; border: 0; }
button {
  padding: 8px 20px; border: 1px solid var(--brand); border-radius: 7px;
  background: transparent; color: var(--brand); font: inherit; font-weight: 600; cursor: pointer;
}
button.deny, form button { background: var(--brand); color: var(--card); }
fieldset:disabled { opacity: .35; pointer-events: none; }
input { accent-color: var(--brand); vertical-align: -2px; }
.outcome { min-height: 1.5em; margin: 8px 0 -10px; color: var(--danger); font-weight: 600; }
[data-state=approve] .outcome { color: var(--good); }
[data-state=gone] .outcome { color: var(--quiet); }
article:not([data-state=open]) time { visibility: hidden; }
article:not([data-state=open]) section { opacity: .55; }

@media (max-width: 520px) {
  article { padding: 16px; }
  dl { grid-template-columns: minmax(0, 1fr); }
  dt { padding-bottom: 0; }
  dd { padding-top: 0; border-top: 0; }
}
`;
