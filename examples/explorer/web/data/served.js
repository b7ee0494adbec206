// The backend of a page that a server follows.

import { BUSY_POLL_MS, POLL_MS } from "../limits.js";

/** Keep `receive` supplied with the status, and with each document whose version has changed. */
export function served(receive) {
  const held = {};
  let wake;

  async function poll() {
    const status = await ask("status");
    const changed = Object.keys(status.versions).filter((name) => status.versions[name] !== held[name]);
    const documents = await Promise.all(changed.map(async (name) => [name, await ask(name)]));
    receive({ status, ...Object.fromEntries(documents) });
    Object.assign(held, status.versions);
    return status.progress || !(held.model || status.error) ? BUSY_POLL_MS : POLL_MS;
  }

  async function follow() {
    for (;;) {
      const pause = document.hidden ? POLL_MS : await poll().catch(fail);
      await new Promise((resolve) => setTimeout((wake = resolve), pause));
    }
  }

  function fail(error) {
    receive({ status: { error: error.message } });
    return POLL_MS;
  }

  follow();
  return {
    source: (file) => ask("source", { id: file.id }),
    impact: (node) => ask("impact", { id: node.id }),
    effects: async (node) => ({ found: await ask("effects", { id: node.id }), deep: true }),
    locate: (text) => ask("locate", { id: text }),
    feature: (start) => ask("feature", { id: start }),
    hasFeature: () => true,
    change: (base) => ask("change", { id: base }),
    base: () => "HEAD",
    difference: (id, base) => ask("difference", { id, base }),
    rescan: () =>
      ask("rescan", {}, "POST").then((status) => {
        receive({ status });
        setTimeout(wake, BUSY_POLL_MS);
      }, fail),
  };
}

async function ask(name, parameters = {}, method = "GET") {
  const token = new URLSearchParams(location.search).get("token");
  const response = await fetch(`api/${name}?${new URLSearchParams({ token, ...parameters })}`, {
    method,
  }).catch(() => Promise.reject(new Error("The explorer's server has stopped.")));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
