export const VIEWER_STYLE = `
.viewer { display: grid; grid-template: auto min(760px, 78vh) / 340px minmax(0, 1fr); overflow: hidden; }
#filters { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 8px 12px; align-items: end; padding: 12px 16px;
  border-bottom: 1px solid var(--line); }
#filters label { display: grid; gap: 2px; font-size: 13px; }
#filters :is(input, select) { font-size: 14px; }
#filters .grow { flex: 1 1 240px; }
#found { min-width: 7.5em; font-size: 13px; line-height: 34px; text-align: right; }
#list { overflow-y: auto; border-right: 1px solid var(--line); }
#list li { padding: 8px 14px; font-size: 14px; cursor: pointer; border-bottom: 1px solid var(--line); }
#list li, #list small { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#list small { display: block; margin-top: 2px; }
#list b { margin-left: 8px; font-weight: 600; }
#list li:hover, #list [aria-selected=true] { background: var(--wash); }
#list [aria-selected=true] { box-shadow: inset 3px 0 var(--brand); }

#detail { overflow-y: auto; padding: 16px 20px; }
#detail h3 { font-size: 17px; margin-bottom: 4px; }
#detail h3 .badge { vertical-align: 2px; margin-right: 4px; }
#detail h4 { margin: 16px 0 6px; font-size: 12px; letter-spacing: 0.05em; text-transform: uppercase; color: var(--quiet); }
.tags { display: flex; flex-wrap: wrap; gap: 4px; margin-top: 8px; }
.tags li { padding: 1px 8px; border-radius: 4px; font-size: 12px; color: var(--quiet); background: var(--wash); }

.steps li { display: grid; grid-template-columns: 68px minmax(0, 1fr) auto; padding: 4px 10px; font-size: 14px;
  border-left: 3px solid var(--line); }
.steps .label { font-size: 12px; line-height: 20px; color: var(--quiet); }
.steps b { margin-right: 8px; font-weight: 600; }
.steps pre { display: inline-block; max-width: 100%; vertical-align: top; padding-top: 1px; white-space: pre-wrap; }
.steps .source b { display: block; }
.steps small { margin-left: 10px; font-size: 12px; line-height: 20px; }
.steps .quiet { color: var(--quiet); }
.steps .approved { border-color: var(--brand); background: var(--wash); }
.steps .source { border-color: #e0a126; background: var(--wash); }
.steps .stopped { border-color: var(--good); background: var(--good-wash); }
.steps .breach { border-color: var(--bad); background: var(--bad-wash); }
.steps .tolerated { border-color: var(--warn); background: var(--warn-wash); }
.steps .stopped :is(b, .label) { color: var(--good); }
.steps .breach :is(b, .label) { color: var(--bad); }
mark { padding: 1px 2px; border-radius: 2px; color: inherit; background: light-dark(#ffe08a, #65490b); }

@media (max-width: 860px) {
  .viewer { grid-template: auto 250px auto / minmax(0, 1fr); }
  #list { border-right: 0; border-bottom: 2px solid var(--line); }
  #detail { padding: 12px; }
  .steps li { grid-template-columns: 54px minmax(0, 1fr) auto; padding-inline: 6px; }
}
@media print { .viewer { display: block; } }
`;
