// Runs in the report's page, inlined whole: it may import types only.
const measure = document.querySelector("#measure") as HTMLSelectElement;

function showMeasure(): void {
  for (const panel of document.querySelectorAll<HTMLElement>("[data-measure]")) {
    panel.hidden = panel.dataset.measure !== measure.value;
  }
}

measure.addEventListener("change", showMeasure);
