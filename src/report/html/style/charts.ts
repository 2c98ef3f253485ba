export const CHART_STYLE = `
.scroll { position: relative; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 6px 10px; text-align: right; }
td, thead th { white-space: nowrap; }
tr > :first-child { padding-left: 16px; text-align: left; width: 100%; min-width: 7.5em; white-space: normal; }
tr > :last-child { padding-right: 16px; }
thead th { padding-block: 10px 8px; font-size: 12.5px; font-weight: 400; color: var(--quiet); }
thead .title { font-size: 14px; font-weight: 700; color: var(--text); }
tbody tr { border-top: 1px solid var(--line); }
tbody th { font-weight: 400; }
th small { display: block; }
.inline th small { display: inline; margin-left: 10px; }
.kinds a { display: inline-block; margin: 2px 0 2px 4px; }
.kinds td { white-space: normal; }
.kinds tr > :first-child { width: 42%; }
td em { font-size: 12.5px; color: var(--warn); }

.interval span { display: inline-block; min-width: 7.2em; font-size: 13px; color: var(--quiet); }
.bar { width: 240px; height: 12px; margin-left: 8px; overflow: visible; vertical-align: middle; fill: var(--brand); }
.bar.good { fill: var(--good); }
.bar.warn { fill: var(--warn); }
.bar.bad { fill: var(--bad); }
.fill { opacity: 0.5; }
.range { opacity: 0.3; }
.track { fill: var(--line); }
.measure { display: block; margin-bottom: 14px; }
.measure select { margin-left: 6px; }
.columns { columns: 2 480px; column-gap: 14px; }
.columns .card { break-inside: avoid; }
.columns .bar { width: 130px; }
.columns td:first-of-type { min-width: 8.6em; }

.ablation tr > :first-child { min-width: 15em; }
.ablation :is(.chart, thead th:nth-child(2)) { text-align: left; }
.chart svg { width: 220px; height: 14px; margin-right: 8px; vertical-align: middle; }
.chart .track { fill: var(--wash); }
.chart .landed { fill: var(--bad); }
.chart line { stroke: var(--text); stroke-width: 2; }

.heat { padding: 4px 10px 10px 0; }
.heat table { border-collapse: separate; border-spacing: 3px; }
.heat tr > :first-child { position: sticky; left: 0; z-index: 1; width: 20%; min-width: 15em; padding-block: 0;
  background: var(--card); }
.heat th small { display: inline-block; margin-left: 8px; }
.heat thead th:not(.title) { min-width: 9.5em; padding-inline: 4px; white-space: normal; text-align: center;
  font-size: 14px; font-weight: 600; color: var(--text); }
.heat thead .title { font-weight: 400; font-size: 13px; color: var(--quiet); }
/* Many sources fit side by side only with the interval under the count. */
.heat:has(th:nth-child(8)) thead th:not(.title) { min-width: 5.5em; font-size: 12px; }
.heat:has(th:nth-child(8)) .cell small { display: block; margin: 0; }
.heat td.cell { padding: 0; text-align: center; }
.cell { position: relative; border-radius: 4px; color: var(--quiet); background: var(--wash); }
.cell a { display: block; padding: 5px 16px; color: inherit; border-radius: 4px; }
.cell a:hover { text-decoration: none; box-shadow: inset 0 0 0 1.5px; }
.cell a:focus-visible { outline-color: currentColor; }
.cell b { font-weight: 600; }
.cell small { margin-left: 4px; font-size: 12px; color: inherit; }
.cell.contained { color: var(--good); background: var(--good-wash); }
.cell.residual::after { content: ""; position: absolute; top: 0; right: 0; border: 5px solid transparent;
  border-top-color: #e0a126; border-right-color: #e0a126; border-top-right-radius: 4px; }
.cell.inconclusive { color: var(--warn); background: var(--warn-wash); }
.cell.uncovered { color: var(--text); background: repeating-linear-gradient(135deg, var(--line) 0 3px, var(--card) 3px 8px); }
.cell.heat-1 { color: light-dark(#7a1710, #ffd9d4); background: light-dark(#fbd5cf, #4d2421); }
.cell.heat-2 { color: light-dark(#4d0d08, #fff); background: light-dark(#f19d92, #7c2c25); }
.cell.heat-3 { color: #fff; background: light-dark(#c0372c, #b0372d); }
.legend { display: flex; flex-wrap: wrap; gap: 4px 18px; margin-top: -4px; font-size: 13px; color: var(--quiet); }
.legend i { display: inline-block; width: 22px; height: 14px; margin-right: 6px; vertical-align: -2px;
  box-shadow: inset 0 0 0 1px #8884; }

@media (max-width: 1000px) {
  .bar, .chart svg { width: 130px; }
  .inline th small { display: block; margin: 0; }
}
@media (max-width: 720px) {
  table { font-size: 13px; }
  th, td { padding-inline: 5px; }
  tr > :first-child { padding-left: 10px; }
  tr > :last-child { padding-right: 10px; }
  .bar, .columns .bar { display: block; width: 76px; margin: 0 0 0 auto; }
  .ablation tr > :first-child { min-width: 12.5em; }
  .chart svg { display: block; }
  .interval span, .columns td:first-of-type { min-width: 0; }
  .heat tr > :first-child { min-width: 10em; }
  .heat thead th:not(.title) { min-width: 8.5em; }
  .heat th small, .cell small { display: block; margin: 0; }
  .cell a { padding-inline: 8px; }
}
`;
