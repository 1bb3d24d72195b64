// A served page's own line to its kernel. Boards need nothing more of Jupyter, so they wait
// for none of its scripts and run into none of its deadlines.

const RECONNECT_MS = 1000;
const randomId = () => Math.random().toString(36).slice(2);

export function connect(kernelUrl) {
  const receivers = new Map(); // each with its board's id: a page may show one board twice
  const unsent = new Set();
  let socket, wasOpen;

  function flush() {
    if (socket.readyState !== WebSocket.OPEN) return;
    for (const content of unsent) {
      const header = { msg_id: randomId(), msg_type: "comm_msg", session: "cardlib", version: "5.3" };
      const message = { header, parent_header: {}, metadata: {}, channel: "shell" };
      socket.send(JSON.stringify({ ...message, content: JSON.parse(content) }));
    }
    unsent.clear();
  }

  function open() {
    const base = new URL(kernelUrl, location.href).href.replace("http", "ws");
    socket = new WebSocket(`${base}/channels?session_id=${randomId()}`);
    socket.onclose = () => setTimeout(() => window.cardlibWatch.kernelIsGone || open(), RECONNECT_MS);
    socket.onopen = () => {
      if (wasOpen) for (const receive of receivers.keys()) receive({ reconnected: true });
      wasOpen = true;
      flush();
    };
    socket.onmessage = (event) => {
      if (typeof event.data !== "string") return;
      const { comm_id, data } = JSON.parse(event.data).content;
      for (const [receive, id] of receivers) {
        if (id === comm_id) receive(data.method === "custom" ? data.content : { frame: data.state?.frame });
      }
    };
  }

  // A connection that has died quietly can look open for minutes.
  addEventListener("cardlib-network-back", () => {
    if (socket.readyState === WebSocket.CLOSED) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    open();
  });

  open();
  return (id) => ({
    send(content) {
      unsent.add(JSON.stringify({ comm_id: id, data: { method: "custom", content } }));
      flush();
    },
    listen(receive) {
      receivers.set(receive, id);
      return () => receivers.delete(receive);
    },
  });
}
