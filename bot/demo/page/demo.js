// The page's line to the server: the latest frame of the demo, and requests to act in it.

export const demo = { frame: null, receivedAt: 0 };

export const word = (key) => demo.frame.words[key];

export const now = () => new Date(Date.parse(demo.frame.now) + performance.now() - demo.receivedAt);

/** A moment in the studio's zone and the demo's language. */
export function written(moment, options) {
  const locale = { en: "en-GB" }[demo.frame.language] ?? demo.frame.language;
  return new Date(moment).toLocaleString(locale, { timeZone: demo.frame.zone, ...options });
}

export function setStatus(text) {
  document.querySelector("#status").textContent = text;
}

export function watch(draw) {
  const frames = new EventSource("/frames");
  frames.onopen = () => setStatus("");
  frames.onerror = () => demo.frame && setStatus(word("offline"));
  frames.onmessage = (event) => {
    const earlier = demo.frame;
    Object.assign(demo, { frame: JSON.parse(event.data), receivedAt: performance.now() });
    draw(demo.frame.run !== earlier?.run);
  };
}

/** Resolves, once the bot is done, to what there is to tell: its answer to a tap, or why the request failed. */
export async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? await response.json() : { text: await response.text() };
  } catch {
    return { text: word("offline") };
  }
}
