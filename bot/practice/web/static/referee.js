// Talks to the server, which deals the mines and hears how each game went.

// The server learns that the page has closed when this connection does.
const presence = new EventSource("presence");
presence.addEventListener("error", () => presence.close());

const page = crypto.randomUUID();
const unsent = [];
let batches = 0;

// A request costs more than a click does, so clicks that are already waiting share one.
const afterInput = new MessageChannel();
afterInput.port1.onmessage = sendMessages;

export function tell(kind, message) {
  if (unsent.push({ kind, ...message }) === 1) afterInput.port2.postMessage(null);
}

// Waiting for the last answer would mean waiting for a frame to be painted. So requests may
// overtake each other, and the server puts them back in order by their index.
export function sendMessages() {
  if (!unsent.length) return;
  const body = JSON.stringify(unsent.splice(0));
  // It fails only once the server has ended, when there is nobody left to tell.
  fetch(`referee?page=${page}&index=${batches++}`, { method: "POST", body }).catch(() => {});
}

// The request blocks the page, as dealing does in Google's game.
export function deal(level, number, [column, row]) {
  tell("dug"); // This cancels a "ready" that the deal overtakes.
  const request = new XMLHttpRequest();
  const query = new URLSearchParams({ level: level.name, number, column, row });
  request.open("GET", `deal?${query}`, false);
  request.send();
  if (request.status !== 200) {
    document.body.textContent = request.responseText;
    throw new Error(request.responseText);
  }
  return JSON.parse(request.responseText);
}
