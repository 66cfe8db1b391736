// Search and filter for the list of checks. Without this script the page shows them all.
"use strict";

const [tools, search, statusMenu, suiteMenu, shown] = ["tools", "search", "status", "suite", "shown"].map(
  (id) => document.getElementById(id),
);
const checks = Array.from(document.querySelectorAll(".check"), (element) => ({
  element,
  suite: element.querySelector(".id code").textContent.split("/")[0],
  text: element.textContent.toLowerCase(),
}));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  let count = 0;
  for (const check of checks) {
    const matches =
      (statusMenu.value === "" || statusMenu.value === check.element.dataset.status) &&
      (suiteMenu.value === "" || suiteMenu.value === check.suite) &&
      words.every((word) => check.text.includes(word));
    check.element.hidden = !matches;
    count += matches;
  }
  shown.value = `${count} of ${checks.length} checks`;
}

// A link must reach its target even if that is folded away, or the filter hides it.
function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (target?.hidden) {
    search.value = statusMenu.value = suiteMenu.value = "";
    filter();
  }
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

for (const name of new Set(checks.map((check) => check.suite).sort())) suiteMenu.add(new Option(name));
tools.addEventListener("input", filter);
document.addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
tools.hidden = false;
filter();
reveal(location.hash);
