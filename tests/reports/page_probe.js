// Appended to a rendered page by render_test.cpp. It uses the page as a reader would, and replaces
// the body with what it saw.
{
  const visible = () =>
    Array.from(document.querySelectorAll(".check"))
      .filter((check) => check.offsetHeight > 0)
      .map((check) => check.id.match(/^\w+\/\w*/)[0])
      .join(" ");
  const choose = (id, value) => {
    const control = document.getElementById(id);
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    return visible();
  };
  const isFolded = !document.getElementById("checks").open;
  document.querySelector("nav a[href='#checks']").click();
  const count = (selector) => document.querySelectorAll(selector).length;
  const seen = {
    folded: isFolded,
    scripts: count("script"),
    foreign: count("img, textarea, link, iframe, [src], a:not([href^='#'])"),
    ran: document.title === "ran",
    literal: document.querySelector("h1").textContent.includes("/script><img src=x> &amp;"),
    overflow: document.documentElement.scrollWidth > innerWidth,
    plots: [count(".map path[d*='M1 1h1']"), count(".accuracy .bar"), count(".litmus .weak")].join(" "),
    all: visible(),
    searched: choose("search", "HSIN  ulp"),
    cleared: choose("search", ""),
    passes: choose("status", "pass"),
    fences: choose("suite", "fence"),
  };
  document.querySelector(".urgent a[href='#warp/broken']").click();
  seen.linked = visible();
  document.body.textContent = Object.entries(seen).map((entry) => entry.join("=")).join(";");
}
