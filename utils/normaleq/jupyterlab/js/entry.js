// @ts-check
// What JupyterLab loads. It asks an extension for two functions, and writing them out spares a build
// step: `init` receives the libraries that JupyterLab shares, and `get` returns the plugins.

{
  /** @type {Record<string, Record<string, { from: string, get: () => Promise<() => any> }>>} */
  let shared;

  /** Other extensions may offer copies of a library. Only JupyterLab's own has its tokens. */
  const library = async (/** @type {string} */ name) => {
    const copies = Object.values(shared[name] ?? {}); // The deck may have been removed.
    const own = copies.find(({ from }) => /application-top|^@jupyter-notebook\/app/.test(from));
    return (await (own ?? copies[0])?.get())?.();
  };

  const host = /** @type {{ _JUPYTERLAB?: Record<string, object> }} */ (window);
  host._JUPYTERLAB ??= {};
  host._JUPYTERLAB.normaleq = {
    init(/** @type {typeof shared} */ scope) {
      shared = scope;
    },
    async get() {
      const names = ["notebook", "rendermime", "settingregistry"].map(
        (name) => `@jupyterlab/${name}`,
      );
      const [{ plugins }, ...libraries] = await Promise.all([
        import("./plugins.js"),
        ...[...names, "@lumino/widgets", "@deathbeds/jupyterlab-deck"].map(library),
      ]);
      const made = plugins(Object.assign({}, ...libraries));
      return () => ({ __esModule: true, default: made });
    },
  };
}
