// Libraries that load on first use, from code that cannot wait for `import()`.
// This is CommonJS because a bundler follows a plain `require`, and cannot follow `createRequire`.

/** Even a cached `require` resolves its path again. */
function once(load) {
  let library;
  return () => (library ??= load());
}

exports.loadAjv = once(() => require("ajv/dist/2020.js"));
exports.loadJsonPath = once(() => require("json-p3"));
exports.loadRe2 = once(() => require("re2js"));
exports.loadTldts = once(() => require("tldts"));
