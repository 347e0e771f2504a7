// The page holds this script itself, so that it runs even if no file arrives. During a rolling
// upgrade a node answers 404 for the files that only the other build has. A browser keeps each file
// that did arrive, so every reload has fewer to ask for.

addEventListener(
  "error",
  ({ target }) => {
    const isStyles = target instanceof HTMLLinkElement && target.rel === "stylesheet";
    if (!isStyles && !(target instanceof HTMLScriptElement)) return;

    document.getElementById("load-failed")?.removeAttribute("hidden");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    setTimeout(() => location.reload(), visit?.type === "reload" ? 2000 : 100);
  },
  true,
);
