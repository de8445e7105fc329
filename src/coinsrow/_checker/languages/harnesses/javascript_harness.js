$source

// Calls the solution on each array of the input. It starts on line 1, to keep its line numbers.
;Promise.all([import("fs"), import("module")]).then(([coinsrowFs, coinsrowModule]) => {
  // LeetCode supplies lodash, which is looked for beside the user's file when it is first used.
  Object.defineProperty(globalThis, "_", {
    configurable: true,
    get: () => coinsrowModule.createRequire($home)("lodash"),
    set: (value) => Object.defineProperty(globalThis, "_", { value, writable: true }),
  });
  const coinsrowShown = (value) => {
    if (typeof value === "string") return '"' + value + '"';
    if (value === null || typeof value !== "object") return String(value);
    const items = value[Symbol.iterator] ? [...value] : Object.values(value);
    return "[" + items.map(coinsrowShown) + "]";
  };
  const coinsrowAnswers = coinsrowFs.openSync("answers", "w");
  for (const coinsrowLine of coinsrowFs.readFileSync(0, "utf8").trim().split("\n")) {
    const coinsrowRow = JSON.parse(coinsrowLine);
    coinsrowFs.writeSync(coinsrowAnswers, coinsrowShown($call) + "\n");
  }
});
